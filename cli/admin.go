package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/parlor/parlor/internal/protocol"
)

type adminCommand struct {
	AdminToken secret `placeholder:"SECRET" help:"the server's token; PARLOR_ADMIN_TOKEN keeps it out of the shell's history"`
	URL        text   `placeholder:"URL" help:"the server's address (default --addr on this machine)"`
	addrFlag
	Hours hours `variable:"" placeholder:"N" help:"how long a ban lasts (default for good)"`

	Health  adminHealthCommand `cmd:"" help:"Show how the server is doing, as JSON."`
	Backup  backupCommand      `cmd:"" help:"Save the data directory in this file, while people play."`
	Rooms   roomsCommand       `cmd:"" help:"List the rooms that have a connection, private ones too."`
	Players playersCommand     `cmd:"" help:"List who is connected, and from which address."`
	Bans    bansCommand        `cmd:"" help:"List the bans."`
	Close   closeCommand       `cmd:"" help:"Close the room with this code. A running match gets no result."`
	Ban     banCommand         `cmd:"" help:"Ban a player's id or an address, for good or for --hours."`
	Pardon  pardonCommand      `cmd:"" help:"End the ban of a player's id or an address."`
	Erase   eraseCommand       `cmd:"" help:"Delete the name, history and ratings of the player with this id."`
	Reports reportsCommand     `cmd:"" help:"Show the reports, newest first."`
	Dismiss dismissCommand     `cmd:"" help:"Delete the report with this id."`
	Record  recordCommand      `cmd:"" help:"Print the whole record of a match, even a sealed one, for verify."`

	Search   searchCommand   `cmd:"" help:"Find players by any part of their name, offline ones too."`
	Rename   renameCommand   `cmd:"" help:"Rename the player with this id. They cannot go back to the old name."`
	Settings settingsCommand `cmd:"" help:"Show the site's settings, after changing those given as KEY=VALUE."`

	Members       membersCommand       `cmd:"" help:"List the members."`
	AddMembers    addMembersCommand    `cmd:"" help:"Add members with these names, and print their keys."`
	ImportMembers importMembersCommand `cmd:"" help:"Show the names in a list or a spreadsheet's CSV file, and with --save add them as members."`
	MakeMember    makeMemberCommand    `cmd:"" help:"Make the guest with this id a member, with their results, and print the key."`
	RenameMember  renameMemberCommand  `cmd:"" help:"Rename the member with this id."`
	NewKey        newKeyCommand        `cmd:"" help:"Print a new key for the member with this id. The old one stops working."`
	RemoveMember  removeMemberCommand  `cmd:"" help:"End the membership of the player with this id. Their results stay."`
}

// Validate is called by kong.
func (c *adminCommand) Validate(ctx *kong.Context) error {
	if c.Hours != 0 && ctx.Selected().Name != "ban" {
		return errors.New("only ban takes --hours")
	}
	return nil
}

func (c *adminCommand) api() adminAPI {
	return adminAPI{url: cmp.Or(string(c.URL), localURL(string(c.Addr))), token: string(c.AdminToken)}
}

// change does something to the target, and then says so in the words of done.
func (c *adminCommand) change(in *invocation, method, path, target, done string) error {
	target = strings.TrimSpace(target)
	if target == "" {
		return fmt.Errorf("%s; %w", takes(in.flags.parsed.Selected()), errUsage)
	}
	body := struct {
		Hours hours `json:"hours,omitempty"`
	}{c.Hours}
	if err := c.api().call(in.ctx, method, path+url.PathEscape(target), body, nil); err != nil {
		return err
	}
	fmt.Fprintf(in.stdout, done+"\n", printable(target))
	return nil
}

type closeCommand struct {
	Code []string `arg:"" help:"a room's code"`
}

// Run reads the code itself, since a whole invite link does not fit in a path.
func (c *closeCommand) Run(admin *adminCommand, in *invocation) error {
	code, err := protocol.ParseRoomCode(strings.Join(c.Code, " "))
	if err != nil {
		return err
	}
	return admin.change(in, http.MethodDelete, "rooms/", code, "Closed room %s.")
}

type banCommand struct {
	Who string `arg:"" help:"a player's id or an address"`
}

func (c *banCommand) Run(admin *adminCommand, in *invocation) error {
	return admin.change(in, http.MethodPut, "bans/", c.Who, "Banned %s.")
}

type pardonCommand banCommand

func (c *pardonCommand) Run(admin *adminCommand, in *invocation) error {
	return admin.change(in, http.MethodDelete, "bans/", c.Who, "No ban holds for %s now.")
}

type eraseCommand struct {
	ID string `arg:"" help:"a player's id"`
}

func (c *eraseCommand) Run(admin *adminCommand, in *invocation) error {
	return admin.change(in, http.MethodDelete, "players/", c.ID, "Whatever was kept of %s is being erased.")
}
