// Command typescript writes static/protocol.js, the JSDoc types of package protocol. It runs in that package's folder.
//
// Each exported struct becomes a type. A field's tag "ts" gives a narrower type than Go's, from those in head.txt.
// Request becomes a union, by its fields' tags "in", in which a type after a colon holds for that request alone.
package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

const output = "../static/protocol.js"

//go:embed head.txt
var head string

// renamed has the names that differ in JavaScript.
var renamed = map[string]string{"OK": "Granted", "Error": "Refusal", "State": "SentState", "You": "SentYou", "V": "View", "M": "Move"}

var basicTypes = map[string]string{
	"string": "string", "bool": "boolean", "int": "number", "int64": "number", "float64": "number", "any": "unknown", "RawMessage": "unknown",
}

func main() {
	declared, err := read(".")
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(output, []byte(declared.javaScript()), 0o600); err != nil {
		log.Fatal(err)
	}
}

// declarations is what package protocol declares.
type declarations struct {
	structs  map[string]*ast.TypeSpec
	messages []string // the types that have the method of Message
}

func read(dir string) (*declarations, error) {
	d := &declarations{structs: map[string]*ast.TypeSpec{}}
	names, _ := filepath.Glob(filepath.Join(dir, "*.go")) // only a malformed pattern fails
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, decl := range file.Decls {
			d.add(decl)
		}
	}
	return d, nil
}

func (d *declarations) add(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Name.Name == "message" {
			d.messages = append(d.messages, strings.TrimPrefix(d.typeOf(decl.Recv.List[0].Type), "Sent"))
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			named, isType := spec.(*ast.TypeSpec)
			if !isType || !named.Name.IsExported() {
				continue
			}
			if _, isStruct := named.Type.(*ast.StructType); isStruct {
				named.Doc = cmp.Or(named.Doc, decl.Doc)
				d.structs[named.Name.Name] = named
			}
		}
	}
}

func (d *declarations) javaScript() string {
	const templates = "@template [View=unknown]\n@template [Move=unknown]\n"
	requests := d.requests()
	hello := requests["hello"]
	delete(requests, "hello")
	comments := []string{
		"@typedef {" + hello + "} Hello",
		"All that a client may ask after its hello.\n\n@template [Move=unknown]\n@typedef {(\n  | " +
			strings.Join(slices.Sorted(maps.Values(requests)), "\n  | ") + "\n)} Request",
		templates + "@typedef {" + strings.Join(d.messages, " | ") + "} Message",
	}
	for _, name := range slices.Sorted(maps.Keys(d.structs)) {
		if name != "Request" {
			comments = append(comments, d.typedef(d.structs[name]))
		}
	}
	var source strings.Builder
	source.WriteString(head)
	for _, comment := range comments {
		source.WriteString("\n/**\n")
		for line := range strings.SplitSeq(comment, "\n") {
			source.WriteString(strings.TrimRight(" * "+line, " ") + "\n")
		}
		source.WriteString(" */\n")
	}
	return source.String() + "\nexport {};\n"
}

// requests gives the object type of each type of request.
func (d *declarations) requests() map[string]string {
	members := map[string][]field{}
	for _, f := range d.fields(d.structs["Request"].Type) {
		for use := range strings.FieldsSeq(f.tag.Get("in")) {
			kind, ownType, _ := strings.Cut(use, ":")
			kind, optional := strings.CutSuffix(kind, "?")
			if members[kind] == nil {
				members[kind] = []field{{name: "type", kind: `"` + kind + `"`}}
			}
			if f.name != "type" {
				members[kind] = append(members[kind], field{name: f.name, kind: cmp.Or(ownType, f.kind), optional: optional})
			}
		}
	}
	requests := map[string]string{}
	for kind, fields := range members {
		requests[kind] = object(fields)
	}
	return requests
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

func (d *declarations) typedef(spec *ast.TypeSpec) string {
	name := spec.Name.Name
	lines := []string{firstSentence(spec.Doc), ""}
	for _, group := range cmp.Or(spec.TypeParams, &ast.FieldList{}).List {
		for _, parameter := range group.Names {
			lines = append(lines, "@template ["+d.typeOf(parameter)+"=unknown]")
		}
	}
	lines = append(lines, "@typedef {object} "+d.typeOf(spec.Name))
	for _, f := range d.fields(spec.Type) {
		if f.name == "type" && f.tag.Get("ts") == "" {
			f.kind = `"` + strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2")) + `"`
		}
		if f.optional {
			f.name = "[" + f.name + "]"
		}
		lines = append(lines, fmt.Sprintf("@property {%s} %s %s", f.kind, f.name, f.doc))
	}
	return strings.Join(lines, "\n")
}

func firstSentence(doc *ast.CommentGroup) string {
	text := strings.Join(strings.Fields(doc.Text()), " ")
	return strings.TrimSpace(strings.SplitAfter(text, ". ")[0])
}

type field struct {
	name, kind, doc string
	optional        bool
	tag             reflect.StructTag
}

// fields lists what JSON has of a struct, with the fields of those that it embeds.
func (d *declarations) fields(structure ast.Expr) (fields []field) {
	for _, declared := range structure.(*ast.StructType).Fields.List {
		if declared.Names == nil {
			fields = append(fields, d.fields(d.structs[declared.Type.(*ast.Ident).Name].Type)...)
			continue
		}
		tag := reflect.StructTag(strings.Trim(declared.Tag.Value, "`"))
		name, omission, _ := strings.Cut(tag.Get("json"), ",")
		f := field{name: name, kind: cmp.Or(tag.Get("ts"), d.typeOf(declared.Type)), optional: omission != "", tag: tag}
		if !f.optional {
			f.kind += orNull(declared.Type)
		}
		// Other comments head a group of fields, or are about Go's nil.
		if doc := firstSentence(declared.Doc); strings.HasPrefix(doc, declared.Names[0].Name+" ") && !strings.Contains(doc, "nil") {
			f.doc = doc
		}
		fields = append(fields, f)
	}
	return fields
}

func orNull(goType ast.Expr) string {
	if _, isPointer := goType.(*ast.StarExpr); isPointer {
		return " | null"
	}
	return ""
}

func object(fields []field) string {
	members := make([]string, len(fields))
	for i, f := range fields {
		if f.optional {
			f.name += "?"
		}
		members[i] = f.name + ": " + f.kind
	}
	return "{" + strings.Join(members, ", ") + "}"
}

func (d *declarations) typeOf(goType ast.Expr) string {
	switch t := goType.(type) {
	case *ast.Ident:
		return cmp.Or(basicTypes[t.Name], renamed[t.Name], t.Name)
	case *ast.SelectorExpr:
		return d.typeOf(t.Sel)
	case *ast.StarExpr:
		return d.typeOf(t.X)
	case *ast.ArrayType:
		if orNull(t.Elt) != "" {
			return "(" + d.typeOf(t.Elt) + " | null)[]"
		}
		return d.typeOf(t.Elt) + "[]"
	case *ast.MapType:
		return "Record<string, " + d.typeOf(t.Value) + ">"
	case *ast.IndexExpr:
		return d.typeOf(t.X) + "<" + d.typeOf(t.Index) + ">"
	case *ast.IndexListExpr:
		return d.typeOf(t.X) + "<" + d.typeOf(t.Indices[0]) + ", " + d.typeOf(t.Indices[1]) + ">"
	case *ast.StructType:
		return object(d.fields(t))
	}
	panic(fmt.Sprintf("package protocol has a %T, for which there is no JavaScript type yet", goType))
}
