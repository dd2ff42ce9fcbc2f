//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/protocol"
)

// typeChecks names each field that only one of two types has, or has as another kind.
// TypeScript may know more: which words
// a string can be, and what may be left out. Where Go has `any` there is nothing to compare.
const typeChecks = `
type Keys<T> = T extends unknown ? keyof T : never;
type Field<T, K> = T extends unknown ? (K extends keyof T ? NonNullable<T[K]> : never) : never;
type Faults<TS, Go, At extends string> = unknown extends Go ? never
  : [Go] extends [string | number | boolean] ? ([TS] extends [Go] ? never : At)
  : [Go] extends [(infer G)[]] ? ([TS] extends [(infer T)[]] ? Faults<NonNullable<T>, G, At> : At)
  : string extends keyof Go ? Faults<Field<TS, Keys<TS>>, Go[keyof Go], At>
  : { [K in (Keys<TS> | keyof Go) & string]: K extends Keys<TS> & keyof Go ? Faults<Field<TS, K>, Go[K], K> : K }[(Keys<TS> | keyof Go) & string];
type None<Fault extends never> = Fault;
`

func TestTypeScriptHasTheTypesOfPackageProtocol(t *testing.T) {
	t.Parallel()
	var source strings.Builder
	fmt.Fprintf(&source, "import type * as js from %q;\n%s", testbed.Path("static/protocol.js"), typeChecks)
	for js, value := range map[string]any{
		"js.Request | js.Hello | {id: string}": protocol.Request{},

		"js.Granted": protocol.OK{}, "js.Refusal": protocol.Error{}, "js.Welcome": protocol.Welcome{}, "js.State": protocol.State[any, any]{},
		"js.Chat": protocol.Chat{}, "js.Left": protocol.Left{}, "js.Lobby": protocol.Lobby{}, "js.Places": protocol.Places{},
		"js.Tournament": protocol.Tournament{}, "js.LobbyChanges": protocol.LobbyChanges{},
	} {
		fmt.Fprintf(&source, "{ type Same = None<Faults<%s, %s, ''>> }\n", js, inTypeScript(reflect.TypeOf(value)))
	}
	table, err := os.ReadFile(testbed.Path("internal/protocol/kinds.go"))
	testbed.Must(t, err)
	kinds := strings.ReplaceAll(strings.Join(regexp.MustCompile(`"\w+":`).FindAllString(string(table), -1), "|"), ":", "")
	fmt.Fprintf(&source, "type Kind = (js.Request | js.Hello)['type'];\ntype Kinds = None<Exclude<Kind, %s> | Exclude<%[1]s, Kind>>;\n", kinds)

	file := testbed.WriteTemp(t, "same.ts", []byte(source.String()))
	outputIn(t, filepath.Dir(file), testbed.Path("node_modules/.bin/tsc"), "--strict", "--noEmit", "--allowJs", "--types", "", file)
}

func inTypeScript(of reflect.Type) string {
	switch kind := of.Kind(); {
	case kind == reflect.Interface || of == reflect.TypeFor[json.RawMessage]():
		return "unknown"
	case kind == reflect.Pointer:
		return inTypeScript(of.Elem())
	case kind == reflect.Slice:
		return inTypeScript(of.Elem()) + "[]"
	case kind == reflect.Map:
		return "Record<string, " + inTypeScript(of.Elem()) + ">"
	case kind == reflect.String:
		return "string"
	case kind == reflect.Bool:
		return "boolean"
	case kind != reflect.Struct:
		return "number"
	}
	var fields []string
	for _, field := range reflect.VisibleFields(of) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			fields = append(fields, name+": "+inTypeScript(field.Type))
		}
	}
	return "{" + strings.Join(fields, ", ") + "}"
}
