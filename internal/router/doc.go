// Package router leads each HTTP request to its handler, and answers for a handler that fails.
//
//   - A handler returns its error. The router reports the error, and writes it as {code, message} with a fitting status.
//   - Every route but /healthz passes the gate, so the store stays open under it.
//   - A node is not told the path that it is mounted under. So its redirects are relative, and it leaves none to [http.ServeMux], whose are absolute.
//   - Only the sites among the [Frames] may show the page in a frame.
//   - Search engines are asked to list only the front page.
package router
