package filesys

import (
	"context"
	"errors"
	"io"
	"iter"
	"path"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsmiddleware "github.com/aws/aws-sdk-go-v2/aws/middleware"
	"github.com/aws/aws-sdk-go-v2/feature/s3/transfermanager"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/sync/errgroup"
)

// Fetchers is how many small requests are made at once.
const Fetchers = 16

// splitS3 cuts s3://bucket/key into "s3://bucket/", the bucket and the key.
func splitS3(url string) (root, name, key string) {
	scheme, rest, _ := strings.Cut(url, "://")
	name, key, _ = strings.Cut(rest, "/")
	return scheme + "://" + name + "/", name, key
}

// folderPrefix is what the keys in a folder start with.
func folderPrefix(key string) string {
	if key == "" {
		return ""
	}
	return strings.TrimSuffix(key, "/") + "/"
}

func (b *bucket) object(url string, size *int64, tag *string) File {
	f := File{System: b, Path: url, Name: url, Size: aws.ToInt64(size), Version: aws.ToString(tag), Remote: true}
	b.remotes.forget(f)
	return f
}

func (b *bucket) folder(url string) File {
	return File{System: b, Path: url, Name: url, Folder: true, Remote: true}
}

// Stat implements System. A folder is a prefix that some key has.
func (b *bucket) Stat(ctx context.Context, url string) (File, error) {
	_, _, key := splitS3(url)
	if key == "" || strings.HasSuffix(key, "/") {
		return b.folder(url), b.holds(ctx, key)
	}
	var about *s3.HeadObjectOutput
	err := b.call(ctx, func(c *s3.Client) (err error) {
		about, err = c.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &b.name, Key: &key})
		return err
	})
	// Some servers answer for a folder as for an empty object, and a policy may allow what is in a folder but not its name.
	mayBeFolder := errors.Is(err, errRefused) || err == nil && aws.ToInt64(about.ContentLength) == 0
	switch {
	case errors.Is(err, ErrNoFile):
		return b.folder(url), b.holds(ctx, key)
	case mayBeFolder && b.holds(ctx, key) == nil:
		return b.folder(url), nil
	case err != nil:
		return File{}, err
	}
	return b.object(url, about.ContentLength, about.ETag), nil
}

// holds returns ErrNoFile for a folder without objects.
func (b *bucket) holds(ctx context.Context, key string) error {
	for page, err := range b.pages(ctx, s3.ListObjectsV2Input{Prefix: aws.String(folderPrefix(key)), MaxKeys: aws.Int32(1)}) {
		if err != nil || len(page.Contents) > 0 {
			return err
		}
	}
	return ErrNoFile
}

// pages gives every page of a listing, any of which may be empty. The SDK's
// paginator would take a listing that cannot be continued for one that has ended.
func (b *bucket) pages(ctx context.Context, input s3.ListObjectsV2Input) iter.Seq2[*s3.ListObjectsV2Output, error] {
	input.Bucket = &b.name
	return func(yield func(*s3.ListObjectsV2Output, error) bool) {
		for {
			var page *s3.ListObjectsV2Output
			err := b.call(ctx, func(c *s3.Client) (err error) {
				page, err = c.ListObjectsV2(ctx, &input)
				return err
			})
			if !yield(page, err) || err != nil || !aws.ToBool(page.IsTruncated) {
				return
			}
			if next := aws.ToString(page.NextContinuationToken); next == "" || next == aws.ToString(input.ContinuationToken) {
				yield(nil, errors.New("the server lists only some of its objects"))
				return
			}
			input.ContinuationToken = page.NextContinuationToken
		}
	}
}

// list visits the objects whose URLs start with a prefix. Unless deep, it gives the
// folders at that level in place of what they hold.
func (b *bucket) list(ctx context.Context, prefix string, deep bool, visit func(File) error) error {
	root, _, key := splitS3(prefix)
	input := s3.ListObjectsV2Input{Prefix: &key}
	if !deep {
		input.Delimiter = aws.String("/")
	}
	var files []File
	for page, err := range b.pages(ctx, input) {
		if err != nil {
			return Named(prefix, err)
		}
		for _, object := range page.Contents {
			files = append(files, b.object(root+aws.ToString(object.Key), object.Size, object.ETag))
		}
		for _, folder := range page.CommonPrefixes {
			files = append(files, b.folder(root+strings.TrimSuffix(aws.ToString(folder.Prefix), "/")))
		}
	}
	for _, f := range files {
		// Consoles and Hadoop mark a folder with an object.
		if strings.HasSuffix(f.Path, "/") || strings.HasSuffix(f.Path, folderMark) || !strings.HasPrefix(f.Path, prefix) {
			continue
		}
		if err := visit(f); err != nil {
			return err
		}
	}
	return nil
}

// Walk implements System.
func (b *bucket) Walk(ctx context.Context, folder string, visit func(File, string) error) error {
	prefix := strings.TrimSuffix(folder, "/") + "/"
	return b.list(ctx, prefix, true, func(f File) error {
		within := strings.TrimPrefix(f.Path, prefix)
		if throughHidden(within) {
			return nil
		}
		return visit(f, within)
	})
}

// Glob implements System. It lists only the keys that start as the pattern does.
func (b *bucket) Glob(ctx context.Context, pattern string) ([]File, error) {
	root, _, keys := splitS3(strings.TrimSuffix(pattern, "/"))
	if !doublestar.ValidatePattern(keys) {
		return nil, doublestar.ErrBadPattern
	}
	fixed := strings.IndexAny(keys+"*", globSigns+`\`)
	deep := strings.Contains(keys[fixed:], "/") || strings.Contains(keys, "**")
	var matches []File
	folders := map[string]bool{}
	err := b.list(ctx, root+keys[:fixed], deep, func(f File) error {
		key := strings.TrimPrefix(f.Path, root)
		if doublestar.MatchUnvalidated(keys, key) {
			matches = append(matches, f)
		}
		for key = path.Dir(key); deep && key != "." && !folders[key]; key = path.Dir(key) {
			folders[key] = true
			if doublestar.MatchUnvalidated(keys, key) {
				matches = append(matches, b.folder(root+key))
			}
		}
		return nil
	})
	return matches, errors.Unwrap(err) // the caller names the pattern
}

// Open implements System.
func (b *bucket) Open(ctx context.Context, f File) (Handle, error) {
	_, _, key := splitS3(f.Path)
	return b.remotes.open(ctx, f, func(ctx context.Context, want span) (reply, error) {
		input := &s3.GetObjectInput{Bucket: &b.name, Key: &key}
		if f.Version != "" {
			input.IfMatch = &f.Version
		}
		if want.length > 0 {
			input.Range = aws.String(want.header())
		}
		var object *s3.GetObjectOutput
		err := b.call(ctx, func(c *s3.Client) (err error) {
			object, err = c.GetObject(ctx, input)
			return err
		})
		if err != nil {
			return reply{}, err
		}
		raw := awsmiddleware.GetRawResponse(object.ResultMetadata).(*smithyhttp.Response)
		answer := reply{raw.StatusCode, aws.ToString(object.ContentRange), raw.ContentLength, f.Version, object.Body}
		if f.Version != "" && object.ETag != nil { // a server may ignore If-Match
			answer.version = *object.ETag
		}
		return answer, nil
	}), nil
}

var errAbandoned = errors.New("the writer stopped")

// Create implements System. A large object goes up in parts while it is written.
func (b *bucket) Create(ctx context.Context, url string, write func(io.Writer) error) error {
	client, err := b.connect(ctx)
	if err != nil {
		return err
	}
	uploader := transfermanager.New(client, func(o *transfermanager.Options) {
		o.PartSizeBytes, o.MultipartUploadThreshold, o.Concurrency = uploadPart, uploadPart, 2
		o.RequestChecksumCalculation, o.FailTimeout = client.Options().RequestChecksumCalculation, tidyTime
	})
	_, _, key := splitS3(url)
	from, to := io.Pipe()
	var upload errgroup.Group
	upload.Go(func() error {
		_, err := uploader.UploadObject(ctx, &transfermanager.UploadObjectInput{Bucket: &b.name, Key: &key, Body: from})
		err = b.explain(ctx, err)
		from.CloseWithError(err)
		return err
	})
	defer func() { // write may panic, and the upload must then fail
		to.CloseWithError(errAbandoned)
		_ = upload.Wait()
	}()
	if err := write(to); err != nil {
		return err
	}
	to.Close()
	return upload.Wait()
}

// uploadPart is the size of a part of an upload. S3 takes 10,000, so an object can have 156 GiB.
const uploadPart = 16 << 20

// Remove implements System.
func (b *bucket) Remove(ctx context.Context, url string) error {
	urls := []string{url}
	err := b.list(ctx, url+"/", true, func(f File) error {
		urls = append(urls, f.Path)
		return nil
	})
	return errors.Join(err, b.removeObjects(ctx, urls))
}

func (b *bucket) removeObjects(ctx context.Context, urls []string) error {
	var removals errgroup.Group
	removals.SetLimit(Fetchers)
	for _, url := range urls {
		_, _, key := splitS3(url)
		removals.Go(func() error {
			return b.call(ctx, func(c *s3.Client) error {
				_, err := c.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: &b.name, Key: &key})
				return err
			})
		})
	}
	return removals.Wait()
}
