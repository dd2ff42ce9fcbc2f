// Package api serves the page, its files, and the routes under /api. docs/protocol.md describes each route.
//
//   - Every request counts against its address.
//   - On a server with no guests, a route that lists people, rooms or results needs a log-in or the admin token.
//     What is under a match's id stays open, since only those who were given the id can ask for it.
//   - A route under /api/me acts for a player, so a page of another site cannot use it, and no cache may keep its answer.
//   - A request that reads records waits for its turn, and readers of one leaderboard share a build of it.
//   - A wrong code of a room or a tournament counts against its address, even in a link preview.
package api
