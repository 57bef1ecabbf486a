package lib

import (
	"crypto"
	_ "crypto/md5" // these register themselves
	_ "crypto/sha1"
	_ "crypto/sha256"
	_ "crypto/sha512"
	"encoding/base64"
	"hash/crc32"

	"github.com/gospark-shell/gospark/stdlib/py"
)

var digestClass = new(py.Class)

func init() {
	Define("hashlib", func() py.Members {
		members := py.Members{}
		for name, hash := range map[string]crypto.Hash{"md5": crypto.MD5, "sha1": crypto.SHA1, "sha256": crypto.SHA256, "sha512": crypto.SHA512} {
			members[name+"(data=) hashlib.HASH"] = func(data py.Value) py.Value { return digestClass.New(hash).With("_data", data.Or(py.Bytes(""))) }
		}
		return members
	})
	digestClass.Define("hashlib.HASH", digestMembers)
	Define("zlib", func() py.Members {
		return py.Members{"crc32(data) int": func(data py.Value) py.Value { return py.Int(int(crc32.ChecksumIEEE([]byte(data.Data())))) }}
	})
	Define("base64", func() py.Members {
		return py.Members{"b64encode(s) bytes": func(data py.Value) py.Value { return py.Bytes(base64.StdEncoding.EncodeToString([]byte(data.Data()))) }}
	})
}

func digestMembers() py.Members {
	digest := func(self py.Value) py.Value {
		h := py.Must[crypto.Hash](self, digestClass).New()
		write(h, self.Attr("_data").Data())
		return py.Bytes(string(h.Sum(nil)))
	}
	return py.Members{
		"digest(self) bytes":  digest,
		"hexdigest(self) str": func(self py.Value) py.Value { return digest(self).Method("hex") },
		"update(self, data)": func(self, data py.Value) py.Value {
			self.With("_data", py.Add(self.Attr("_data"), data))
			return py.None
		},
	}
}
