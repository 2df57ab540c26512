package mapbook.jobs.table;

import it.unimi.dsi.fastutil.ints.IntComparator;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import mapbook.usercode.rewrite.NamedClasses;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.NumberColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;
import tech.tablesaw.io.csv.CsvReader;
import tech.tablesaw.io.csv.CsvWriter;
import tech.tablesaw.io.fixed.FixedWidthReader;
import tech.tablesaw.io.fixed.FixedWidthWriter;
import tech.tablesaw.selection.Selection;
import tech.tablesaw.table.TableSlice;
import tech.tablesaw.table.TableSliceGroup;

/** What Tablesaw's classes call once {@link TablesawPatches} has changed them. */
public final class TablesawFixes {
  private TablesawFixes() {}

  /** Tablesaw compares longs as doubles, which cannot tell large ids apart. */
  public static IntComparator rowComparator(NumberColumn<?, ?> column) {
    IntComparator asDoubles = (a, b) -> Double.compare(column.getDouble(a), column.getDouble(b));
    if (column instanceof LongColumn longs) {
      return (a, b) -> {
        int order = asDoubles.compare(a, b);
        return order != 0 ? order : Long.compare(longs.getLong(a), longs.getLong(b));
      };
    }
    return asDoubles;
  }

  /** Tablesaw keeps the duplicates of a row whose hash an earlier, different row has. */
  public static Table dropDuplicateRows(Table table) {
    Set<List<Object>> seen = new HashSet<>();
    Selection firsts = Selection.with();
    for (int row = 0; row < table.rowCount(); row++) {
      List<Object> values = new ArrayList<>();
      for (Column<?> column : table.columns()) {
        values.add(column.get(row));
      }
      if (seen.add(values)) {
        firsts.add(row);
      }
    }
    return table.where(firsts);
  }

  /**
   * Gives a summary its groups' keys. Tablesaw parses them back from their printed form, and so
   * blanks the words null and NA, and cuts a key at its own separator.
   */
  public static Table withKeys(TableSliceGroup groups, String[] keys, Table summary) {
    if (keys.length > 0) {
      summary.removeColumns("Group");
    }
    for (int i = 0; i < keys.length; i++) {
      summary.insertColumn(i, firstOfEach(groups, groups.getSourceTable().column(keys[i])));
    }
    return summary;
  }

  private static <T> Column<T> firstOfEach(TableSliceGroup groups, Column<T> source) {
    Column<T> keys = source.emptyCopy();
    for (TableSlice group : groups) {
      keys.append(source, group.mappedRowNumber(0));
    }
    return keys;
  }

  /** Tablesaw would open every jar to find these four, and hold up the first job. */
  public static void autoRegisterReadersAndWriters() {
    CsvReader.register(Table.defaultReaderRegistry);
    CsvWriter.register(Table.defaultWriterRegistry);
    FixedWidthReader.register(Table.defaultReaderRegistry);
    FixedWidthWriter.register(Table.defaultWriterRegistry);
  }

  /**
   * Loads a reader or writer, which then registers itself. A broken one must not take Table with
   * it.
   */
  public static @Nullable Class<?> forName(String module) {
    try {
      return NamedClasses.forName(module);
    } catch (ClassNotFoundException | LinkageError e) {
      System.err.println("Tablesaw cannot use " + module + ": " + e);
      return null;
    }
  }

  /** Has Tablesaw look for the readers and writers of its other modules. */
  public static void findModules(ClassLoader libraries) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(libraries);
    try {
      Method search = Table.class.getDeclaredMethod("autoRegisterReadersAndWriters");
      search.setAccessible(true);
      search.invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot look for Tablesaw's modules", e);
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  /** Unless it is given another prefix, Tablesaw drops each row of a CSV that starts with #. */
  public static Character commentPrefix(@Nullable Character chosen) {
    return chosen == null ? '\0' : chosen;
  }
}
