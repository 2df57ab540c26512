package mapbook.jobs.table;

import java.util.stream.Stream;
import mapbook.usercode.bytecode.ClassPatch;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import tech.tablesaw.api.QuerySupport;
import tech.tablesaw.io.RuntimeIOException;
import tech.tablesaw.io.csv.CsvWriter;
import tech.tablesaw.table.RollingColumn;

/**
 * Puts {@link TablesawFixes} in the place of Tablesaw's code that gives wrong answers. No release
 * is free of them, and cells use its classes directly, so there is nothing to wrap.
 */
public final class TablesawPatches {
  private static final String FIXES = "mapbook/jobs/table/TablesawFixes";
  private static final String TABLE = "Ltech/tablesaw/api/Table;";
  private static final String GROUPS = "tech/tablesaw/table/TableSliceGroup";

  private TablesawPatches() {}

  /** Must come before anything loads Tablesaw's classes. */
  public static void install() {
    new ClassPatch(QuerySupport.class, "NumberColumn")
        .edit("rowComparator", code -> replace(code, code.name, "Ltech/tablesaw/api/NumberColumn;"))
        .define();
    // Before Table, whose verification loads it.
    new ClassPatch(RollingColumn.class, "TableSliceGroup")
        .edit(
            "splitGroupingColumn",
            code ->
                replace(
                    code,
                    "withKeys",
                    "L" + GROUPS + ";[Ljava/lang/String;" + TABLE,
                    new VarInsnNode(Opcodes.ALOAD, 0),
                    new FieldInsnNode(
                        Opcodes.GETFIELD, GROUPS, "splitColumnNames", "[Ljava/lang/String;"),
                    new VarInsnNode(Opcodes.ALOAD, 1)))
        .define();
    new ClassPatch(QuerySupport.class, "Table")
        .edit("dropDuplicateRows", code -> replace(code, code.name, TABLE))
        .redirect("<clinit>", "autoRegisterReadersAndWriters", TablesawFixes.class)
        .redirect("autoRegisterReadersAndWriters", "forName", TablesawFixes.class)
        .define();
    new ClassPatch(CsvWriter.class, "CsvReader")
        .edit("csvFormat", TablesawPatches::withoutComments)
        .define();
    new ClassPatch(RuntimeIOException.class, "ColumnTypeDetector")
        .edit("detectColumnTypes", TablesawPatches::withoutTextColumns)
        .define();
  }

  /** Makes the method return what the fix makes of its object, and of what more is pushed. */
  private static boolean replace(
      MethodNode code, String fix, String parameters, AbstractInsnNode... more) {
    ClassPatch.clear(code).visitVarInsn(Opcodes.ALOAD, 0);
    Stream.of(more).forEach(code.instructions::add);
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        FIXES,
        fix,
        "(" + parameters + ")" + Type.getReturnType(code.desc),
        false);
    code.visitInsn(Opcodes.ARETURN);
    return true;
  }

  private static boolean withoutComments(MethodNode code) {
    boolean found = false;
    for (AbstractInsnNode step : code.instructions.toArray()) {
      if (step instanceof MethodInsnNode call && call.name.equals("commentPrefix")) {
        code.instructions.insert(
            call,
            new MethodInsnNode(
                Opcodes.INVOKESTATIC,
                FIXES,
                call.name,
                "(Ljava/lang/Character;)Ljava/lang/Character;"));
        found = true;
      }
    }
    return found;
  }

  /** Past 50,000 rows a file's text would get another type, on which stringColumn throws. */
  private static boolean withoutTextColumns(MethodNode code) {
    boolean found = false;
    for (AbstractInsnNode step : code.instructions) {
      if (step instanceof FieldInsnNode field && field.name.equals("TEXT")) {
        field.name = "STRING";
        field.desc = "Ltech/tablesaw/columns/strings/StringColumnType;";
        found = true;
      }
    }
    return found;
  }
}
