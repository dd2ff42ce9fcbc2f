// Package limits bounds what a client can take from one node. docs/limits.md has the figures.
//
// An address is an IPv4 address or an IPv6 /64. Its allowances are multiples of one person's, since a
// school or an office has many people at one address. X-Forwarded-For names the address only as far
// as trusted proxies wrote the header.
//
// An allowance outlasts the connections that used it, so reconnecting gains nothing. It is forgotten once
// it has refilled. Each refusal carries a remedy, which package refusals logs for the operator.
package limits
