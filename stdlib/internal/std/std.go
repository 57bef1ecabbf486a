// Package std holds the generated description of the standard library.
// Regenerate it, with go generate ./stdlib/internal/std, for a new release of Go.
package std

import "embed"

//go:generate go run ../generate std archive/tar archive/zip bufio bytes cmp compress/bzip2 compress/flate compress/gzip compress/lzw compress/zlib container/heap container/list container/ring context crypto crypto/aes crypto/cipher crypto/hmac crypto/md5 crypto/rand crypto/sha1 crypto/sha256 crypto/sha3 crypto/sha512 crypto/subtle encoding encoding/ascii85 encoding/base32 encoding/base64 encoding/binary encoding/csv encoding/gob encoding/hex encoding/json encoding/pem encoding/xml errors flag fmt hash hash/adler32 hash/crc32 hash/crc64 hash/fnv hash/maphash html html/template image image/color image/color/palette image/draw image/gif image/jpeg image/png index/suffixarray io io/fs io/ioutil iter log log/slog maps math math/big math/bits math/cmplx math/rand math/rand/v2 mime mime/multipart net net/http net/mail net/netip net/textproto net/url os os/exec os/user path path/filepath reflect regexp regexp/syntax runtime runtime/debug slices sort strconv strings sync sync/atomic testing/fstest testing/iotest text/scanner text/tabwriter text/template time unicode unicode/utf16 unicode/utf8 unique

// API holds the declarations of each package, as api/IMPORT_PATH.txt.
//
//go:embed api
var API embed.FS
