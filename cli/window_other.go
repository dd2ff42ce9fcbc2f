//go:build !windows

package cli

import "io"

// Only Windows gives a program a window that closes with it.

func openFromOwnWindow(io.Writer, string) {}
func holdOwnWindow(io.Writer)             {}
