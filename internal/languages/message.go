package languages

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// The syntax of ICU messages, as the page's library reads it. Go's libraries for ICU know no tags, and accept what the page refuses.
var (
	quotedText = regexp.MustCompile(`^'([{}<>](?:[^']|'')*)'?`)
	openingTag = regexp.MustCompile(`^<([a-zA-Z][\w.-]*)\s*>`)
	emptyTag   = regexp.MustCompile(`^<[a-zA-Z][\w.-]*\s*/>`)
	anyTag     = regexp.MustCompile(`^<[a-zA-Z]`)
	plainHole  = regexp.MustCompile(`^\{\s*([\pL\pN_]+)\s*(?:,\s*(?:number|date|time)\s*(?:,[^{}]+)?)?\}`)
	choiceHole = regexp.MustCompile(`^\{\s*([\pL\pN_]+)\s*,\s*(plural|selectordinal|select)\s*,(?:\s*offset:\s*\d+)?`)
	caseStart  = regexp.MustCompile(`^\s*(=-?\d+|[\pL\pN_]+)\s*\{`)
	pluralCase = regexp.MustCompile(`^(=.*|zero|one|two|few|many|other)$`)
	choiceEnd  = regexp.MustCompile(`^\s*\}`)
	// meaning is a word at the start of a key that tells two meanings apart, as in "[card] Hearts".
	meaning = regexp.MustCompile(`^\[\w+\] `)
)

// Values fill the holes of a message, by name. The server's own texts have no number or date to format.
type Values map[string]string

// parser reads one message.
type parser struct {
	rest   string
	values Values
	holes  map[string]bool // such as "{name}" and "<link>"
}

// parse fills a message in, and lists its holes and tags.
func parse(message string, values Values) (text string, holes map[string]bool, err error) {
	p := &parser{rest: message, values: values, holes: map[string]bool{}}
	text, err = p.until("")
	return text, p.holes, err
}

// checkMessage refuses a translation that the page could not show in place of its key.
func checkMessage(key, translation string) error {
	_, given, err := parse(key, nil)
	if err != nil {
		return nil //nolint:nilerr // a game's text that is no message is shown as it is, and so is its translation
	}
	_, used, err := parse(translation, nil)
	if err != nil {
		return err
	}
	for _, hole := range slices.Sorted(maps.Keys(used)) {
		if !given[hole] {
			return fmt.Errorf("it has %s, which the English text lacks; leave the names in braces and tags as they are", hole)
		}
	}
	return nil
}

// take consumes what a pattern matches, and gives its groups, or nil.
func (p *parser) take(pattern *regexp.Regexp) []string {
	groups := pattern.FindStringSubmatch(p.rest)
	if groups != nil {
		p.rest = p.rest[len(groups[0]):]
	}
	return groups
}

// until reads up to and including end, which is empty for the end of the message.
func (p *parser) until(end string) (string, error) {
	var text strings.Builder
	for p.rest != "" {
		if rest, found := strings.CutPrefix(p.rest, end); found && end != "" {
			p.rest = rest
			return text.String(), nil
		}
		part, err := p.part()
		if err != nil {
			return "", err
		}
		text.WriteString(part)
	}
	if end != "" {
		return "", fmt.Errorf("a %s is missing", end)
	}
	return text.String(), nil
}

// part reads one hole, tag, quotation or byte.
func (p *parser) part() (string, error) {
	if rest, found := strings.CutPrefix(p.rest, "''"); found {
		p.rest = rest
		return "'", nil
	}
	if quoted := p.take(quotedText); quoted != nil {
		if strings.Count(quoted[0], "'")%2 == 1 {
			return "", errors.New("an apostrophe before { or < turns the rest into plain text; write ’ or two apostrophes")
		}
		return strings.ReplaceAll(quoted[1], "''", "'"), nil
	}
	if hole := p.take(plainHole); hole != nil {
		p.holes["{"+hole[1]+"}"] = true
		return p.values[hole[1]], nil
	}
	if hole := p.take(choiceHole); hole != nil {
		p.holes["{"+hole[1]+"}"] = true
		return p.cases(hole[2], p.values[hole[1]])
	}
	if tag := p.take(emptyTag); tag != nil {
		return tag[0], nil
	}
	if tag := p.take(openingTag); tag != nil {
		p.holes["<"+tag[1]+">"] = true
		return p.until("</" + tag[1] + ">")
	}
	switch {
	case p.rest[0] == '{':
		return "", fmt.Errorf("%.20q is no hole such as {name} or {n, plural, one {…} other {…}}", p.rest)
	case strings.HasPrefix(p.rest, "</") || anyTag.MatchString(p.rest):
		return "", fmt.Errorf("%.20q is not part of a pair of tags such as <link>…</link>", p.rest)
	}
	first := p.rest[:1]
	p.rest = p.rest[1:]
	return first, nil
}

// cases reads the rest of a plural or a select, and gives the case that is named by value, or else the case other.
func (p *parser) cases(kind, value string) (string, error) {
	texts := map[string]string{}
	for p.take(choiceEnd) == nil {
		start := p.take(caseStart)
		if start == nil {
			return "", fmt.Errorf("a %s needs a case such as other {…}, or its closing }, at %.20q", kind, p.rest)
		}
		name := start[1]
		if _, repeated := texts[name]; repeated {
			return "", fmt.Errorf("a %s has the case %s twice", kind, name)
		}
		if kind != "select" && !pluralCase.MatchString(name) {
			return "", fmt.Errorf("a %s has no case %s; its cases are zero, one, two, few, many and other", kind, name)
		}
		text, err := p.until("}")
		if err != nil {
			return "", err
		}
		texts[name] = text
	}
	if _, found := texts["other"]; !found {
		return "", fmt.Errorf("a %s needs the case other", kind)
	}
	if text, found := texts[value]; found {
		return text, nil
	}
	return texts["other"], nil
}
