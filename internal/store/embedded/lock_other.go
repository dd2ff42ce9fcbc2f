//go:build !unix

package embedded

import "github.com/cockroachdb/pebble/v2/vfs"

var lockToRead = vfs.Default.Lock
