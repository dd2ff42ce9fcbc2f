package cli

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/hub"
)

type settingsCommand struct {
	Changes []string `arg:"" optional:"" sep:"none" help:"changes such as name=Club games=ID,ID chat=phrases members_only=true keep_days=90"`
}

func (c *settingsCommand) Run(admin *adminCommand, in *invocation) error {
	method, change := http.MethodGet, hub.SettingsChange{}
	for _, typed := range c.Changes {
		method = http.MethodPatch
		if err := addChange(&change, typed); err != nil {
			return fmt.Errorf("%s: %w; %w", nameOnly(typed), err, errUsage)
		}
	}
	var now hub.Settings
	if err := admin.api().call(in.ctx, method, "settings", change, &now); err != nil {
		return err
	}
	rows := [][]string{{"SETTING", "SET BY", "VALUE"}}
	for _, setting := range [][2]string{
		{"name", now.Name}, {"games", strings.Join(now.Games, ",")}, {"chat", now.Chat},
		{"members_only", strconv.FormatBool(now.MembersOnly)}, {"keep_days", fmt.Sprint(now.KeepDays)},
	} {
		setBy := "owner"
		if slices.Contains(now.Fixed, setting[0]) {
			setBy = "flag"
		}
		rows = append(rows, []string{setting[0], setBy, setting[1]})
	}
	return printTable(in, rows)
}

// addChange reads one KEY=VALUE. The server checks the value.
func addChange(change *hub.SettingsChange, typed string) error {
	key, value, hasValue := strings.Cut(typed, "=")
	if !hasValue {
		return errors.New("write a change as KEY=VALUE")
	}
	switch strings.ReplaceAll(key, "-", "_") {
	case "name":
		change.Name = &value
	case "games":
		change.Games = strings.Split(value, ",")
	case "chat":
		change.Chat = &value
	case "members_only":
		on, err := parseToggle(value)
		change.MembersOnly = &on
		return err
	case "keep_days":
		days, err := strconv.ParseUint(value, 10, 32)
		if err != nil {
			return errors.New("write a whole number of days, or 0 to keep results for ever")
		}
		change.KeepDays = new(float64(days))
	default:
		return errors.New("the settings are name, games, chat, members_only and keep_days")
	}
	return nil
}
