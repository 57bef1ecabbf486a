package excel

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/formattest"
)

const someXML = `<?xml version="1.0"?>` + "\r\n" + `<x:row r = '1' x:s="a&amp;b>"><!-- <c> --><c r="A1"/><t xml:space="preserve"> é&lt;&#10;&#x1F600;` +
	"\r\n\r" + `<![CDATA[<&]]>.</t ><v>1</v></x:row>`

// checkTags requires that what encoding/xml reads is read alike, and that nothing else panics.
func checkTags(t *testing.T, text string) (valid bool) {
	var got, want, pending []byte
	ours := tags{in: strings.NewReader(text)}
	err := ours.next(&pending)
	for ; err == nil; err = ours.next(&pending) {
		if got, pending = append(got, pending...), nil; ours.opens {
			got = fmt.Appendf(got, "<%s %q>", ours.name, ours.attributes)
		}
		if ours.closes {
			got = fmt.Appendf(got, "</%s>", ours.name)
		}
	}
	for d, pending := xml.NewDecoder(strings.NewReader(text)), []byte(nil); ; {
		token, theirs := d.RawToken()
		switch token := token.(type) {
		case xml.StartElement:
			attributes := []attribute{}
			for _, a := range token.Attr {
				attributes = append(attributes, attribute{a.Name.Local, a.Value})
			}
			want, pending = fmt.Appendf(want, "%s<%s %q>", pending, token.Name.Local, attributes), nil
		case xml.EndElement:
			want, pending = fmt.Appendf(want, "%s</%s>", pending, token.Name.Local), nil
		case xml.CharData:
			pending = append(pending, token...)
		case xml.Directive:
			return false // no workbook has one
		case nil:
			// Nor has any a name with a stray colon, or a CR in an attribute.
			valid = errors.Is(theirs, io.EOF) && !bytes.Contains(want, []byte(":")) && !bytes.Contains(got, []byte(`\r`))
			if valid && (!errors.Is(err, io.EOF) || !bytes.Equal(got, want)) {
				t.Fatalf("%q\n got %q, %v\nwant %q", text, got, err, want)
			}
			return valid
		}
	}
}

func TestTagsAreThoseOfPackageXML(t *testing.T) {
	const signs = "<>/\"'= &;#x!?-[]\r\na1"
	random, valid := rand.New(rand.NewPCG(1, 2)), 0
	formattest.Set(t, &format.BlockSize, 0)
	for range 10_000 {
		text := []byte(someXML)
		for range random.IntN(3) {
			text[random.IntN(len(text))] = signs[random.IntN(len(signs))]
		}
		if format.BlockSize = 1 + random.IntN(100); checkTags(t, string(text)) {
			valid++
		}
	}
	if valid < 3000 {
		t.Errorf("only %d were valid", valid)
	}
}

func FuzzTags(f *testing.F) {
	f.Add(someXML)
	f.Fuzz(func(t *testing.T, text string) { checkTags(t, text) })
}
