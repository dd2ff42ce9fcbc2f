package embedded

import (
	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/parlor/parlor/internal/store"
)

// reserve is the free space that Pebble needs to finish what it has begun.
const reserve = 64 << 20

// Space implements [store.Store]. It is that of the directory's disk, whatever fills it.
func (s *Store) Space() store.Space {
	usage, err := s.fs.GetDiskUsage(s.dir)
	if err != nil {
		return store.Space{}
	}
	used := int64(usage.UsedBytes)
	return store.Space{Used: used, Capacity: used + spareBytes(usage)}
}

// spareBytes is what may still be written. It is negative once the reserve has been touched.
func spareBytes(usage vfs.DiskUsage) int64 {
	return int64(usage.AvailBytes) - int64(min(reserve, usage.TotalBytes/4))
}
