// Package outside is a node's way to its disk and to other servers. Only the simulation changes it, to run whole hubs in memory.
package outside

import (
	"context"
	"net"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// Dial opens a connection.
type Dial = func(ctx context.Context, network, address string) (net.Conn, error)

var (
	// Files is the file system that has the data directory.
	Files = vfs.Default
	// Dialer gives the way to Redis or to a webhook's receiver, given the usual way.
	Dialer = func(usual Dial) Dial { return usual }
)
