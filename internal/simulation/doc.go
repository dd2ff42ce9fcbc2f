// Package simulation has only tests. They run whole hubs in one [testing/synctest] bubble, on the real stores in
// memory, and reach them as users do. Rapid chooses what people do and what breaks.
//
// A feature adds what can happen to actions_test.go, and what must hold to rules_test.go. The ledger has what
// people have been told, and what a fault was allowed to lose.
//
// A bubble's time stands still while a goroutine waits for a mutex. So a run that hangs usually shows a mutex
// that is held across a wait for the network or a timer.
package simulation
