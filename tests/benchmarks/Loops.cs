// The same loops in C#. usage: Loops.exe REPEATS. Prints each row's name, first result and best nanoseconds.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.InteropServices;

static class Loops {
  struct Timespec { public long Seconds, Nanoseconds; }

  [DllImport("libc")] static extern int clock_gettime(int clock, out Timespec now);
  const int ThreadCpuClock = 3;

  static int repeats;
  static ulong total;

  static double ThreadNanoseconds() {
    Timespec now;
    clock_gettime(ThreadCpuClock, out now);
    return now.Seconds * 1e9 + now.Nanoseconds;
  }

  static void Time(string row, double operations, Func<ulong> run) {
    ulong firstResult = run();
    double best = double.PositiveInfinity;
    for (int repeat = 0; repeat < repeats; repeat++) {
      double start = ThreadNanoseconds();
      run();
      best = Math.Min(best, (ThreadNanoseconds() - start) / operations);
    }
    Console.WriteLine(FormattableString.Invariant($"{row} {firstResult} {best}"));
  }

  static ulong SumOf(IEnumerator<int> generator) {
    ulong sum = 0;
    while (generator.MoveNext()) sum += (ulong)generator.Current;
    return sum;
  }

  static IEnumerator<int> Numbers(int count) {
    for (int index = 0; index < count; index++) yield return index ^ (index >> 3);
  }

  static IEnumerator<int> Filtered(int count) {
    var source = Numbers(count);
    while (source.MoveNext()) {
      if (source.Current % 4 != 0) yield return source.Current;
    }
  }

  static IEnumerator<int> Scaled(int count) {
    var source = Filtered(count);
    while (source.MoveNext()) yield return source.Current * 3 + 1;
  }

  static uint NextRandom(ref uint bits) {
    bits = bits * 1664525 + 1013904223;
    return bits >> 16;
  }

  static IEnumerator Walk(uint position) {
    for (;; position += 3) { total += position; yield return null; }
  }

  static IEnumerator Spin(uint angle) {
    for (;; angle = (angle + 5) & 255) { total += angle; yield return null; }
  }

  static IEnumerator Blink(uint brightness) {
    for (;;) { total += brightness; yield return null; total += 1; yield return null; }
  }

  static IEnumerator Wander(uint bits) {
    for (;;) { total += NextRandom(ref bits); yield return null; }
  }

  static void TimeCrowd(int count, int frames) {
    var functions = new Func<uint, IEnumerator>[] { Walk, Spin, Blink, Wander };
    var crowd = new IEnumerator[count];
    uint bits = 1;
    for (uint index = 0; index < count; index++) {
      crowd[index] = functions[NextRandom(ref bits) >> 14](index);
      crowd[index].MoveNext();
    }
    Time($"by_start_{count}", count * frames, () => {
      total = 0;
      for (int frame = 0; frame < frames; frame++) {
        foreach (var coroutine in crowd) coroutine.MoveNext();
      }
      return total;
    });
  }

  static void Main(string[] words) {
    repeats = int.Parse(words[0]);
    Time("pull_enumerator", 200000, () => SumOf(Numbers(200000)));
    Time("chain", 100000, () => SumOf(Scaled(100000)));
    Time("create", 20000, () => {
      ulong sum = 0;
      for (int made = 0; made < 20000; made++) sum += SumOf(Numbers(4));
      return sum;
    });
    TimeCrowd(100000, 4);
  }
}
