// The symbols that Microsoft's start-up library would define.
int usesFloats asm("_fltused") = 0;
void* typeInfoTable[1] asm("??_7type_info@@6B@") = {};

// Clang has each thread ask whether its variables are built. MinGW builds them, by a table, for all but the
// first.
thread_local bool areThreadLocalsBuilt asm("__tls_guard") = false;
__attribute__((section(".CRT$XDB"), used)) void (*const kMarkBuilt)() = [] { areThreadLocalsBuilt = true; };

int OnThreadEvent(void* module, unsigned long event, void* unused) asm("__dyn_tls_init");
void BuildThreadLocals() asm("__dyn_tls_on_demand_init");
void BuildThreadLocals() {
  constexpr unsigned long kThreadAttach = 2;
  OnThreadEvent(nullptr, kThreadAttach, nullptr);
}
