package cli

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/parlor/parlor/hub"
)

type membersCommand struct{}

func (membersCommand) Run(admin *adminCommand, in *invocation) error {
	return printList(admin.api(), in, "members", "ID", "NAME")
}

type addMembersCommand struct {
	Names []string `arg:"" sep:"none" help:"their names, each in quotes"`
}

func (c *addMembersCommand) Run(admin *adminCommand, in *invocation) error {
	var added struct{ Members []hub.Card }
	if err := admin.api().call(in.ctx, http.MethodPost, "members", map[string]any{"names": c.Names}, &added); err != nil {
		return err
	}
	return printCards(in, added.Members...)
}

func printCards(in *invocation, cards ...hub.Card) error {
	rows := [][]string{{"ID", "KEY", "NAME"}}
	for _, card := range cards {
		rows = append(rows, []string{card.ID, card.Key, card.Name})
	}
	return printTable(in, rows)
}

// memberArg is the first argument of a command about one member.
type memberArg struct {
	ID string `arg:"" help:"a player's id"`
}

func (m memberArg) path() string { return "members/" + url.PathEscape(strings.TrimSpace(m.ID)) }

type makeMemberCommand struct {
	memberArg
	Name []string `arg:"" sep:"none" help:"the member's name"`
}

func (c *makeMemberCommand) body() any { return map[string]string{"name": strings.Join(c.Name, " ")} }

func (c *makeMemberCommand) Run(admin *adminCommand, in *invocation) error {
	var card hub.Card
	if err := admin.api().call(in.ctx, http.MethodPut, c.path(), c.body(), &card); err != nil {
		return err
	}
	return printCards(in, card)
}

type renameMemberCommand struct{ makeMemberCommand }

func (c *renameMemberCommand) Run(admin *adminCommand, in *invocation) error {
	if err := admin.api().call(in.ctx, http.MethodPatch, c.path(), c.body(), nil); err != nil {
		return err
	}
	fmt.Fprintf(in.stdout, "Renamed %s.\n", printable(c.ID))
	return nil
}

type newKeyCommand struct{ memberArg }

func (c *newKeyCommand) Run(admin *adminCommand, in *invocation) error {
	var card hub.Card
	if err := admin.api().call(in.ctx, http.MethodPost, c.path()+"/key", struct{}{}, &card); err != nil {
		return err
	}
	fmt.Fprintln(in.stdout, printable(card.Key))
	return nil
}

type removeMemberCommand struct{ memberArg }

func (c *removeMemberCommand) Run(admin *adminCommand, in *invocation) error {
	return admin.change(in, http.MethodDelete, "members/", c.ID, "%s is no longer a member. Their results stay until they are erased.")
}
