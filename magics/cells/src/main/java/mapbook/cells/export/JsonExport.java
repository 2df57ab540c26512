package mapbook.cells.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.util.List;
import mapbook.jobs.table.RowSource;
import mapbook.tasks.table.DataType;
import mapbook.tasks.table.Fields;
import mapbook.tasks.table.Schema;

/** Writes an array with an object per row, each on its own line. */
final class JsonExport {
  private JsonExport() {}

  static void write(RowSource table, ExportFile file) throws IOException {
    Schema schema = table.schema();
    List<byte[]> names =
        schema.names().stream()
            .map(name -> (new JsonPrimitive(name) + ":").getBytes(UTF_8))
            .toList();
    try (ByteOutput out = new ByteOutput(file.open())) {
      out.put('[');
      boolean[] first = {true};
      table.forEach(
          row -> {
            (first[0] ? out : out.put(',')).put('\n').put('{');
            first[0] = false;
            for (int i = 0; i < schema.size(); i++) {
              value((i == 0 ? out : out.put(',')).put(names.get(i)), row, i);
            }
            out.put('}');
          });
      out.put("\n]\n");
    }
  }

  private static void value(ByteOutput out, Fields row, int column) throws IOException {
    if (row.isNull(column)) {
      out.put("null");
    } else if (row.schema().type(column).kind() == DataType.Kind.TEXT) {
      if (needsNoEscape(row.bytes(column), row.start(column), row.length(column))) {
        out.put('"').put(row.bytes(column), row.start(column), row.length(column)).put('"');
      } else {
        out.put(new JsonPrimitive(row.getString(column)).toString());
      }
    } else if (isBare(row, column)) {
      out.put(row, column);
    } else {
      out.put('"').put(row, column).put('"');
    }
  }

  private static boolean isBare(Fields row, int column) {
    return switch (row.schema().type(column).kind()) {
      case BOOLEAN, INTEGER, DECIMAL -> true;
      case DOUBLE -> Double.isFinite(row.rawDouble(column));
      default -> false;
    };
  }

  private static boolean needsNoEscape(byte[] bytes, int start, int length) {
    for (int at = start; at < start + length; at++) {
      if (bytes[at] < ' ' || bytes[at] == '"' || bytes[at] == '\\') {
        return false;
      }
    }
    return true;
  }
}
