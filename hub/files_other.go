//go:build !unix

package hub

func connsByOpenFiles() int { return -1 }
