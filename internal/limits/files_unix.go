//go:build unix

package limits

import "syscall"

// ConnsByOpenFiles is the WebSockets that the limit on open files allows, or -1 if that is not known.
// It leaves descriptors for the store and for HTTP requests.
func ConnsByOpenFiles() int {
	var files syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files) != nil {
		return -1
	}
	limit := int(min(files.Cur, 1<<30))
	return max(1, limit-min(max(limit/4, 64), 400))
}
