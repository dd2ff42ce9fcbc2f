// Package reports keeps what players report to the server's owner.
//
// Each room has a [Witness], which remembers who was there and what was said. A report is the witness's
// [Evidence] at one moment, so no part of it is the reporter's word.
//
// # Erasures
//
// An erased player's name leaves every report. A report about them keeps their id and their words. In any other
// report their id and their words go too. Their name also leaves what others wrote, except for what the reported
// player wrote, which changes only for the reporter's name. Otherwise a helper could take an insult for a name,
// delete their data, and so wipe the insult out.
//
// # Floods
//
// No report is ever dropped for another. A player has a share of the store, and its second half is only for addresses that have sent few.
package reports
