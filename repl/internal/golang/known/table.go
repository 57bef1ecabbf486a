package known

import "strings"

// row gives facts to the functions of some names in some scopes. A function has the facts of all its rows.
// A scope is "time" for that package's functions, "time.Time" for that type's methods, or "time.*" for
// those of all its types. The package "std" stands for each of the standard library.
type row struct {
	facts         Facts
	scopes, names string
}

// all stands for every name.
const all = "*"

// whole returns the scopes of all the functions and methods of some packages.
func whole(packages string) (scopes string) {
	for path := range strings.FieldsSeq(packages) {
		scopes += path + " " + path + ".* "
	}
	return scopes
}

func table() []row { return append(standardRows(), ownRows()...) }

func ownRows() []row {
	const scala, value = module + "stdlib/scala", module + "stdlib/internal/value"
	const python = module + "stdlib/py"
	return []row{
		// What translated code and expressions call computes its result and does no more, with these exceptions.
		{Pure | KeepsReceiver | ReadsAll, whole(scala + " " + Expr + " " + value), all},
		{Impure, scala, "AsInSpark InputReader InstantNow NewRandom RandomUUID ReadFile ReadLine SystemEnv TemporaryFile TemporaryFolder"},
		{Impure, scala + ".File " + scala + ".Writer", all},
		{Impure | WritesFirst, scala, "SharedRandom"},
		{Impure | WritesFirst, scala + ".Random " + scala + ".Reader", all},
		{WritesFirst, scala + ".Calendar " + scala + ".Digest " + scala + ".Matcher " + scala + ".StringBuilder", all},
		{WritesFirst, scala + ".*", "OnMalformed SetGrouping SetLeastPlaces SetLeastWhole SetLenient SetMode SetMostPlaces SetZone"},
		{WritesFirst, value + ".Index", "Add Remove Start"},
		{Holds | Fresh, value + ".Index", all}, // it has only the hashes of its keys
		{Packs, scala, "T2 T3 T4 T5 T6 T7 T8 T9 T10"},
		{WritesFirst, value, "Convert SetNull"},
		{WritesFirst, Expr, "Fill"},
		{SplitsAtPattern, scala, "Split"},
		// Python's functions say for themselves what they may do, so the engine is told nothing of them here.
		{Transparent, whole(python), all},
		{Literal, python, "Bool Builtin Bytes Digits Float Int Str"},
		{Borrows, python + " " + python + ".Value", "Call Dict List Method Pick Record Set Try Tuple With"},
		{Total, Expr, "Matches Trunc"},
		{Cheap, Expr, "Add Compile Div Equal Fail Fill Fits Int Mul Shl Span Sub"},

		{KeepsReceiver | ReadsAll, whole(RDD + " " + RDD + "/internal/rdd " + module + "display " + module + "internal/regex"), all},
		{Defers, RDD + ".RDD " + RDD + ".Context", all},
		{Pure, RDD + ".Broadcast", all},
		{Pure, RDD, "PartitionID"},
		{Fresh, RDD, "TaskCopy"},
	}
}

func standardRows() []row {
	const (
		containers = "container/heap container/list container/ring "
		digests    = "crypto/hmac crypto/md5 crypto/sha1 crypto/sha256 crypto/sha3 crypto/sha512 hash hash/adler32 hash/crc32 hash/crc64 hash/fnv hash/maphash "
		encodings  = "encoding encoding/ascii85 encoding/asn1 encoding/base32 encoding/base64 encoding/binary encoding/csv encoding/gob encoding/hex encoding/json encoding/pem encoding/xml "
		data       = containers + digests + encodings + "bytes cmp errors html math/big net/netip net/url path regexp strconv strings unicode unicode/utf16 unicode/utf8 "
	)
	return []row{
		{Pure, whole(data+"iter maps math math/bits math/cmplx reflect slices sort") + ".error fmt.Stringer time.*", all},
		{Pure, "fmt", "Append Appendf Appendln Errorf Sprint Sprintf Sprintln Sscan Sscanf Sscanln"},
		{Pure, "time", "Date FixedZone LoadLocation LoadLocationFromTZData Parse ParseDuration ParseInLocation Unix UnixMicro UnixMilli"},
		{Impure, "time.Timer time.Ticker", all},
		{Varies, whole("maps hash/maphash"), all},
		{Varies, "reflect.Value", "MapKeys MapRange Seq Seq2"},
		{Ambient, "time", "Now Since Until"},
		{Ambient, "os", "Getenv"},
		{Cheap, "math math/bits", all},

		{Total, "math time.Duration time.Month time.Weekday", all},
		{Total, "fmt", "Sprint Sprintf"},
		{Total, "regexp.Regexp", "FindString FindStringIndex FindStringSubmatch MatchString ReplaceAllString"},
		{Total, "strconv", "Atoi Itoa ParseBool ParseFloat ParseInt Quote"},
		{Total, "strings", `Compare Contains ContainsAny ContainsRune Count Cut CutPrefix CutSuffix EqualFold Fields HasPrefix HasSuffix Index IndexAny
			IndexByte IndexRune Join LastIndex Replace ReplaceAll Split SplitN ToLower ToUpper Trim TrimLeft TrimPrefix TrimRight TrimSpace TrimSuffix`},
		{Total, "time", "Date Parse Unix UnixMilli"},
		{Total, "time.Time", `Add AddDate After Before Clock Compare Date Day Equal Format Hour ISOWeek In IsZero Minute Month Nanosecond Round Second
			String Sub Truncate UTC Unix UnixMicro UnixMilli UnixNano Weekday Year YearDay`},
		{Total, "unicode/utf8", "RuneCountInString ValidString"},

		{KeepsReceiver, `context.* encoding/base32.* encoding/base64.* encoding/binary.* html/template.* image/color.* index/suffixarray.* log.* log/slog.*
			net.* net/http.* net/netip.* net/textproto.* net/url.* os.* reflect.* regexp.* text/template.* time.* unicode.*
			strings.Replacer sync.Mutex sync.Once sync.Pool sync.RWMutex sync.WaitGroup`, all},
		{KeepsReceiver, "database/sql.DB database/sql.Stmt", all},
		{KeepsReceiver, "container/list.Element container/ring.Ring", "Do Next"},
		{KeepsReceiver, "std.*", "At Back Bounds Bytes Cap Error Front Get Len Less Load Name Prev Range ReadAt Search Size String Unwrap WriteAt"},
		{KeepsReceiver, "image.* image/draw.*", "Alpha16At AlphaAt CMYKAt ColorIndexAt Gray16At GrayAt NRGBA64At NRGBAAt NYCbCrAAt RGBA64At RGBAAt YCbCrAt"},
		{WritesFirst, "std.*", "GobDecode UnmarshalBinary UnmarshalJSON UnmarshalText UnmarshalXML UnmarshalXMLAttr"},
		{WritesFirst, "html/template.Template text/template.Template", "AddParseTree Delims Funcs New Option Parse ParseFS ParseFiles ParseGlob"},
		{WritesFirst, "net/http.* net/textproto.* net/url.Values", `Add AddCookie Del Next ParseForm ParseMultipartForm Set SetBasicAuth SetCookies SetDenyHandler
			SetHTTP1 SetHTTP2 SetKeepAlivesEnabled SetPathValue SetReadDeadline SetStateHook SetUnencryptedHTTP2 SetWriteDeadline`},
		{WritesFirst, "reflect.Value reflect.MapIter", `Call CallSlice Clear Grow Next Reset Send Set SetBool SetBytes SetCap SetComplex SetFloat SetInt
			SetIterKey SetIterValue SetLen SetMapIndex SetPointer SetString SetUint SetZero`},
		{WritesFirst, "regexp.Regexp", "Longest"},

		{ReadsAll, "container/list.List", "PushBackList PushFrontList"},
		{ReadsAll, "reflect", "DeepEqual Indirect TypeOf ValueOf"},
		{ReadsAll, "sync/atomic", "LoadInt32 LoadInt64 LoadPointer LoadUint32 LoadUint64 LoadUintptr"},
		{ReadsValues, whole(data + `bufio compress/bzip2 compress/flate compress/gzip compress/lzw compress/zlib context fmt html/template index/suffixarray log log/slog
			net net/http net/mail net/textproto os path/filepath sync sync/atomic text/scanner text/tabwriter text/template time unique`), all},
		{ReadsValues, "io.*", "Write WriteAt"},
		{ReadsValues, "sort", "Float64sAreSorted IntsAreSorted Search SearchFloat64s SearchInts SearchStrings SliceIsSorted StringsAreSorted"},
		{FillsSlice, whole("std"), `Append AppendBinary AppendBool AppendDecode AppendEncode AppendFloat AppendFormat AppendInt AppendQuote AppendQuoteRune
			AppendQuoteRuneToASCII AppendQuoteRuneToGraphic AppendQuoteToASCII AppendQuoteToGraphic AppendRune AppendText AppendTo AppendUint AppendUint16
			AppendUint32 AppendUint64 AppendUvarint AppendVarint Appendf Appendln Buffer Decode Encode EncodeRune Expand ExpandString FillBytes NewBuffer
			PutUint16 PutUint32 PutUint64 PutUvarint PutVarint Read ReadAt ReadFrom ReadFromIP ReadFromUDP ReadFromUDPAddrPort ReadFromUnix ReadMsgIP
			ReadMsgUDP ReadMsgUDPAddrPort ReadMsgUnix SetBits`},
		{FillsSlice, "std.*", "Sum"},
		{FillsAny, whole("std"), "As Decode DecodeElement Fscan Fscanf Fscanln Read Scan Scanf Scanln Sscan Sscanf Sscanln Unmarshal"},
		{Holds, whole(containers + "slices sort sync sync/atomic"), all},

		{Fresh, digests + "net/url os strings time", all},
		{Fresh, whole("std"), "Clone Marshal MarshalBinary MarshalIndent MarshalJSON MarshalText"},
		{Fresh, "bytes", "Join Map NewReader Repeat Replace ReplaceAll Runes ToLower ToLowerSpecial ToTitle ToTitleSpecial ToUpper ToUpperSpecial ToValidUTF8"},
		{Fresh, "fmt", "Errorf"},
		{Fresh, "math/big.Int", "Bytes"},
		{Fresh, "regexp.Regexp", `FindAllIndex FindAllSubmatchIndex FindIndex FindReaderIndex FindReaderSubmatchIndex FindSubmatchIndex
			ReplaceAll ReplaceAllFunc ReplaceAllLiteral ReplaceAllStringFunc`},

		{Prints, whole("fmt log log/slog"), all},
		{Exits, "os", "Exit"},
		{Exits, "flag flag.FlagSet", "Parse"},
		{Exits, "log log.Logger", "Fatal Fatalf Fatalln"},
		{Inlined, whole("bytes math math/bits strconv strings unicode unicode/utf8"), all},
		{Splits, "strings", "Split"},
	}
}
