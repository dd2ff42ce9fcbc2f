package cli

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/parlor/parlor/hub"
)

// adminPage is a page of any list.
type adminPage struct {
	Rooms   []hub.LiveRoom
	Players []hub.LivePlayer
	Bans    []hub.Ban
	Members []hub.Member
	Next    string
}

type (
	roomsCommand   struct{}
	playersCommand struct{}
	bansCommand    struct{}
)

func (roomsCommand) Run(admin *adminCommand, in *invocation) error {
	return printList(admin.api(), in, "rooms", "ROOM", "GAME", "PHASE", "SPECTATORS", "SEATS")
}

func (playersCommand) Run(admin *adminCommand, in *invocation) error {
	return printList(admin.api(), in, "players", "ID", "ADDRESS", "NAME")
}

func (bansCommand) Run(admin *adminCommand, in *invocation) error {
	return printList(admin.api(), in, "bans", "WHO", "UNTIL")
}

// printList prints every page. Names come last in a row, since their width on a terminal is not known.
func printList(server adminAPI, in *invocation, name string, heading ...string) error {
	rows := [][]string{heading}
	for cursor, more := "", true; more; more = cursor != "" {
		var page adminPage
		if err := server.call(in.ctx, http.MethodGet, name+"?cursor="+url.QueryEscape(cursor), nil, &page); err != nil {
			return err
		}
		rows = append(rows, page.rows()...)
		cursor = page.Next
	}
	return printTable(in, rows)
}

func printTable(in *invocation, rows [][]string) error {
	table := tabwriter.NewWriter(in.stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = printable(cell)
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return table.Flush()
}

func (p adminPage) rows() (rows [][]string) {
	for _, room := range p.Rooms {
		rows = append(rows, []string{room.Room, cmp.Or(room.Game, "?"), cmp.Or(room.Phase, "stuck"), strconv.Itoa(room.Spectators), seatList(room.Seats)})
	}
	for _, player := range p.Players {
		rows = append(rows, []string{player.ID, player.Address, player.Name})
	}
	for _, member := range p.Members {
		rows = append(rows, []string{member.ID, member.Name})
	}
	for _, ban := range p.Bans {
		until := "for good"
		if ban.Until != 0 {
			until = time.UnixMilli(ban.Until).Format("2006-01-02 15:04 MST")
		}
		rows = append(rows, []string{ban.Who, until})
	}
	return rows
}

func seatList(seats []*hub.LiveSeat) string {
	shown := make([]string, len(seats))
	for i, seat := range seats {
		switch {
		case seat == nil:
			shown[i] = "-"
		case seat.Bot:
			shown[i] = seat.Name
		default:
			shown[i] = seat.Name + " (" + seat.ID + ")"
		}
	}
	return strings.Join(shown, ", ")
}

// printable replaces what a terminal would act on, and keeps the joiners that names need.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
