//go:build !unix

package limits

// ConnsByOpenFiles gives -1, since this system states no limit on open files.
func ConnsByOpenFiles() int { return -1 }
