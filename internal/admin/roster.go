package admin

import (
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/members"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/roster"
	"github.com/parlor/parlor/internal/router"
	"github.com/parlor/parlor/internal/sheet"
)

// CheckedList is a list of names as it was understood. Nothing of it is saved.
type CheckedList struct {
	roster.List
	Names []CheckedName `json:"names"`
}

// CheckedName is a name from a list, with who else bears it.
type CheckedName struct {
	roster.Name
	// Folded is the same for namesakes.
	Folded string `json:"folded"`
	// Member is true if a member has the name already.
	Member bool `json:"member,omitempty"`
	// Guests may be this person.
	Guests []Guest `json:"guests,omitempty"`
}

func (a *Admin) serveListCheck(w http.ResponseWriter, r *http.Request) error {
	layout, err := layoutIn(r.URL.Query())
	if err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(r.Body, sheet.MaxBytes+1))
	if err != nil {
		return protocol.BadRequest.Englishf("the body must be whole")
	}
	list, err := roster.Read(data, layout)
	if err != nil {
		return err
	}
	if len(list.Names) > members.Most {
		return protocol.BadRequest.Errorf("this list has %d names, and a server can have %d members at most", len(list.Names), members.Most)
	}
	if err := a.cfg.Members.CatchUp(r.Context()); err != nil {
		return err
	}
	checked := CheckedList{List: list, Names: make([]CheckedName, len(list.Names))}
	for i, name := range list.Names {
		checked.Names[i] = CheckedName{Name: name, Folded: members.Fold(name.Name), Member: a.cfg.Members.HasName(name.Name)}
	}
	err = a.offerGuests(checked.Names)
	return router.Answer(w, checked, err)
}

func layoutIn(query url.Values) (layout roster.Layout, err error) {
	for name, choice := range map[string]**bool{"heading": &layout.Heading, "across": &layout.Across, "turn": &layout.Turn} {
		if !query.Has(name) {
			continue
		}
		chosen, err := strconv.ParseBool(query.Get(name))
		if err != nil {
			return layout, router.BadField(name, "true or false")
		}
		*choice = &chosen
	}
	if !query.Has("columns") {
		return layout, nil
	}
	for text := range strings.SplitSeq(query.Get("columns"), ",") {
		column, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || len(layout.Columns) == roster.MaxParts {
			return layout, router.BadField("columns", "up to three numbers with commas between them, such as 2,1")
		}
		layout.Columns = append(layout.Columns, column)
	}
	return layout, nil
}
