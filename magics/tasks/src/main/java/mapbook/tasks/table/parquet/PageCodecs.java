package mapbook.tasks.table.parquet;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import mapbook.tasks.format.Codecs;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Parquet's own factory asks Hadoop for codecs, which has none for Brotli. Writes Snappy. */
final class PageCodecs implements CompressionCodecFactory {
  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    return new BytesInputCompressor() {
      @Override
      public BytesInput compress(BytesInput page) throws IOException {
        return BytesInput.from(Snappy.compress(array(page)));
      }

      @Override
      public CompressionCodecName getCodecName() {
        return CompressionCodecName.SNAPPY;
      }

      @Override
      public void release() {}
    };
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return new BytesInputDecompressor() {
      @Override
      public BytesInput decompress(BytesInput page, int size) throws IOException {
        return codec == CompressionCodecName.UNCOMPRESSED
            ? page
            : BytesInput.from(unpack(codec, array(page), size));
      }

      @Override
      public void decompress(ByteBuffer page, int packedSize, ByteBuffer into, int size)
          throws IOException {
        into.put(array(decompress(BytesInput.from(page, page.position(), packedSize), size)));
      }

      @Override
      public void release() {}
    };
  }

  @Override
  public void release() {}

  static byte[] array(BytesInput page) throws IOException {
    int size = Math.toIntExact(page.size());
    ByteBuffer view = size == 0 ? ByteBuffer.allocate(0) : page.toInputStream().slice(size);
    if (view.hasArray() && view.array().length == size) {
      return view.array();
    }
    byte[] bytes = new byte[size];
    view.get(bytes);
    return bytes;
  }

  private static byte[] unpack(CompressionCodecName codec, byte[] packed, int size)
      throws IOException {
    byte[] page = new byte[size];
    if (size == 0) {
      return page;
    }
    switch (codec) {
      case SNAPPY:
        requireSize(Snappy.uncompressedLength(packed), size); // The native code trusts it.
        Snappy.uncompress(packed, 0, packed.length, page, 0);
        return page;
      case ZSTD:
        requireSize(Zstd.decompress(page, packed), size);
        return page;
      case LZ4_RAW:
        requireSize(LZ4Factory.safeInstance().safeDecompressor().decompress(packed, page), size);
        return page;
      case LZ4:
        return readAll(
            new Codecs.AnyLz4().createInputStream(new ByteArrayInputStream(packed), null), page);
      case GZIP:
        return readAll(new GZIPInputStream(new ByteArrayInputStream(packed), 1 << 16), page);
      case BROTLI:
        return readAll(new BrotliInputStream(new ByteArrayInputStream(packed)), page);
      default:
        throw new IOException(
            "its codec " + codec + " is not supported. Write it with Snappy or zstd.");
    }
  }

  private static byte[] readAll(InputStream stream, byte[] into) throws IOException {
    try (DataInputStream in = new DataInputStream(stream)) {
      in.readFully(into);
      requireSize(in.read(), -1); // Also makes gzip compare its checksum.
      return into;
    }
  }

  private static void requireSize(long found, int expected) throws IOException {
    if (found != expected) {
      throw new IOException("a page is damaged");
    }
  }
}
