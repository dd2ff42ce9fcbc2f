package cli

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/admin"
	"github.com/parlor/parlor/internal/sheet"
)

type importMembersCommand struct {
	File    string `arg:"" help:"a file of names, or - for standard input"`
	Save    bool   `variable:"" help:"add the members, and print their keys"`
	Heading text   `variable:"" placeholder:"BOOL" help:"whether the list has a heading (default a guess)"`
	Across  text   `variable:"" placeholder:"BOOL" help:"whether a line has several people (default a guess)"`
	Turn    text   `variable:"" placeholder:"BOOL" help:"whether a cell 'Last, First' becomes 'First Last' (default true)"`
	Columns text   `variable:"" placeholder:"N,N" help:"the columns of a name in its order, such as 2,1 (default a guess)"`
}

func (c *importMembersCommand) Run(server *adminCommand, in *invocation) error {
	data, err := c.read(in.stdin)
	if err != nil {
		return err
	}
	var list admin.CheckedList
	if err := server.api().call(in.ctx, http.MethodPost, "lists?"+c.query().Encode(), data, &list); err != nil {
		return err
	}
	describeReading(in.stderr, list)
	if len(list.Names) == 0 {
		return errors.New("no name was found in the list")
	}
	if c.Save {
		return saveList(server, in, list.Names)
	}
	rows := [][]string{{"LINE", "NAME"}}
	for _, name := range list.Names {
		if !name.Member {
			rows = append(rows, []string{strconv.Itoa(name.Line), name.Name.Name})
		}
	}
	if err := printTable(in, rows); err != nil {
		return err
	}
	fmt.Fprintln(in.stderr, "Nothing is saved yet. If these names are right, run this again with --save.")
	return nil
}

func (c *importMembersCommand) read(stdin io.Reader) ([]byte, error) {
	source := stdin
	if c.File != "-" {
		file, err := os.Open(c.File)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	return io.ReadAll(io.LimitReader(source, sheet.MaxBytes+1))
}

func (c *importMembersCommand) query() url.Values {
	query := url.Values{}
	for name, value := range map[string]text{"heading": c.Heading, "across": c.Across, "turn": c.Turn, "columns": c.Columns} {
		if value != "" {
			query.Set(name, string(value))
		}
	}
	return query
}

// describeReading gives the guesses as the flags that would change them, and then whatever is odd about a line.
func describeReading(w io.Writer, list admin.CheckedList) {
	var columns []string
	for _, column := range list.Layout.Columns {
		columns = append(columns, strconv.Itoa(column))
	}
	fmt.Fprintf(w, "Read as --heading=%t --across=%t --columns=%s\n", *list.Layout.Heading, *list.Layout.Across, strings.Join(columns, ","))
	note := func(line int, format string, args ...any) {
		fmt.Fprintf(w, "line %d: %s\n", line, printable(fmt.Sprintf(format, args...)))
	}
	for _, skipped := range list.Skipped {
		note(skipped.Line, "no name in: %s", skipped.Text)
	}
	firstLine := map[string]int{}
	for _, checked := range list.Names {
		name := checked.Name
		if name.Whole != "" {
			note(name.Line, "%s is too long, and becomes %s", name.Whole, name.Name)
		}
		for _, guest := range checked.Guests {
			note(name.Line, "%s may be the guest %s; to keep their results, run make-member %s first", name.Name, guest.Name, guest.ID)
		}
		earlier, isNamesake := firstLine[checked.Folded]
		switch {
		case checked.Member:
			note(name.Line, "%s is a member already, and is left out; add-members adds a namesake", name.Name)
		case isNamesake:
			note(name.Line, "%s is on line %d too", name.Name, earlier)
		default:
			firstLine[checked.Folded] = name.Line
		}
	}
}

// saveList refuses names that would be namesakes only for being cut short.
func saveList(server *adminCommand, in *invocation, list []admin.CheckedName) error {
	var names []string
	first := map[string]admin.CheckedName{}
	for _, checked := range list {
		earlier, isNamesake := first[checked.Folded]
		if isNamesake && earlier.Whole != checked.Whole {
			return fmt.Errorf("the names on lines %d and %d would be the same once cut short, so nobody was added; shorten one of them", earlier.Line, checked.Line)
		}
		first[checked.Folded] = checked
		if !checked.Member {
			names = append(names, checked.Name.Name)
		}
	}
	if len(names) == 0 {
		fmt.Fprintln(in.stderr, "Everyone in the list is a member already.")
		return nil
	}
	return (&addMembersCommand{Names: names}).Run(server, in)
}
