// Package record is the record of a match: what is stored and published, and all that is read from it.
// No other package picks at a record's JSON.
//
// These always hold:
//
//   - The seed, the salts and the steps decide a match. Playing the steps again gives
//     the same draws, views and results, which is what [Verify] checks.
//   - The record of a running match is a secret, since its seed tells every draw to come.
//   - A sealed record is stored whole, and says by itself what is secret. Only the owner gets more than its [Header.Public] form.
//   - A finished record never changes, except that [Unname] takes a player out. Names are no part of what a record proves.
//   - A record has the lowest format that can hold it, and every format stays readable.
//   - A record's size is bounded: see [MaxSteps], [MaxStepBytes] and [MaxUndos].
//
// The package has no store, no goroutine and no clock.
package record
