// Package auth says who a request or a hello comes from: a guest, a member of the site, or the admin.
//
//   - A guest's id is a hash of their token, so no token is stored and every node knows every guest.
//   - A member brings an auth (a JWT, or whatever the program checks), or the site's own cookie. An auth wins over a cookie.
//   - A key from the owner's list is an auth on every server. It is tried first, and no limit on wrong keys refuses a right one.
//   - A site that identifies members by cookie has no guests.
//   - The text of an error from the site's own code reaches neither a client nor the log.
//   - A browser sends cookies by itself, so only pages of the allowed [Origins] may connect or act for a player.
package auth
