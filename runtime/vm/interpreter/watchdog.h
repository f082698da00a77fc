/* Stops code that has given no row for a second or two, and is inside a loop that would take hours
 * to finish. */
#ifndef GRUNDY_VM_INTERPRETER_WATCHDOG_H
#define GRUNDY_VM_INTERPRETER_WATCHDOG_H

/* A Watcher, whose data is a machine. */
void watchdog_poll(void *data);

#endif
