package cli

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/parlor/parlor/hub"
)

type searchCommand struct {
	Name []string `arg:"" sep:"none" help:"any part of a name"`
}

func (c *searchCommand) Run(admin *adminCommand, in *invocation) error {
	rows := [][]string{{"ID", "LAST MATCH", "STATUS", "NAME"}}
	for cursor, more := "", true; more; more = cursor != "" {
		var page struct {
			Players []hub.FoundPlayer
			Next    string
		}
		query := url.Values{"name": {strings.Join(c.Name, " ")}, "cursor": {cursor}}
		if err := admin.api().call(in.ctx, http.MethodGet, "search?"+query.Encode(), nil, &page); err != nil {
			return err
		}
		for _, player := range page.Players {
			rows = append(rows, foundRow(player))
		}
		cursor = page.Next
	}
	return printTable(in, rows)
}

func foundRow(player hub.FoundPlayer) []string {
	played, status := "-", "offline"
	if player.Played != 0 {
		played = time.UnixMilli(player.Played).Format(time.DateOnly)
	}
	if player.Online {
		status = "online"
	}
	if player.Member {
		status += ",member"
	}
	if player.Banned {
		status += ",banned"
	}
	return []string{player.ID, played, status, player.Name}
}

type renameCommand struct {
	ID   string   `arg:"" help:"a player's id, and their new name"`
	Name []string `arg:"" sep:"none" help:"the new name"`
}

func (c *renameCommand) Run(admin *adminCommand, in *invocation) error {
	id, body := strings.TrimSpace(c.ID), map[string]string{"name": strings.Join(c.Name, " ")}
	if err := admin.api().call(in.ctx, http.MethodPatch, "players/"+url.PathEscape(id), body, nil); err != nil {
		return err
	}
	fmt.Fprintf(in.stdout, "Renamed %s.\n", printable(id))
	return nil
}
