//go:build unix

package hub

import "syscall"

// connsByOpenFiles leaves descriptors for the store and for HTTP requests.
func connsByOpenFiles() int {
	var files syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files) != nil {
		return -1
	}
	limit := int(min(files.Cur, 1<<30))
	return max(1, limit-min(max(limit/4, 64), 400))
}
