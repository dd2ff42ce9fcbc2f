// Package admin is what those who run a server can do: list, close, ban, pardon, erase and arrange.
//
//   - Each action is a method of [Admin], which a Go program reaches through package hub and everyone else through [Admin.Routes].
//   - Each method passes the gate, so it fails as unavailable once the node is closing. Each change is logged.
//   - An action on something that cannot be a player's id is refused, so that a name never seems to have been banned or erased.
//   - Every node answers questions and applies bans, with or without a token of its own, since another node may have one.
//   - Only the requests that lack the token count against their address.
package admin
