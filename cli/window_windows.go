package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/parlor/parlor/internal/logs"
)

// hasOwnWindow is true after a double click: no shell shares the console, which closes when the program ends.
func hasOwnWindow(out io.Writer) bool {
	var processes [2]uint32
	list := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")
	count, _, _ := list.Call(uintptr(unsafe.Pointer(&processes[0])), uintptr(len(processes)))
	return count == 1 && logs.IsTerminal(out) && logs.IsTerminal(os.Stdin)
}

// openFromOwnWindow opens a link in the browser after a double click, and again at each press of Enter.
func openFromOwnWindow(out io.Writer, link string) {
	if !hasOwnWindow(out) {
		return
	}
	stopSelecting()
	fmt.Fprint(out, "  The owner's page opens in your browser. Press Enter here to open it again.\n\n")
	open := func() {
		err := windows.ShellExecute(0, nil, windows.StringToUTF16Ptr(link), nil, nil, windows.SW_SHOWNORMAL)
		if err != nil {
			fmt.Fprintf(out, "  No browser has opened (%v). Type the link into one.\n", err)
		}
	}
	// Nothing can interrupt a read from the console, so this goroutine ends with the process.
	go func() {
		open()
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			open()
		}
	}()
}

// stopSelecting turns QuickEdit off. With it, a click in the window blocks every write to the log, and so whoever logs.
func stopSelecting() {
	var mode uint32
	console := windows.Handle(os.Stdin.Fd())
	if windows.GetConsoleMode(console, &mode) == nil {
		_ = windows.SetConsoleMode(console, mode&^windows.ENABLE_QUICK_EDIT_MODE|windows.ENABLE_EXTENDED_FLAGS)
	}
}

// holdOwnWindow keeps an error on the screen after a double click.
func holdOwnWindow(out io.Writer) {
	if hasOwnWindow(out) {
		fmt.Fprintln(out, "Press Enter to close this window.")
		bufio.NewScanner(os.Stdin).Scan()
	}
}
