package mapbook.sql.parse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlDelegatingConformance;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;
import org.jspecify.annotations.Nullable;

/**
 * A query that Calcite has parsed, checked and turned into relational algebra.
 *
 * @param names of the result's columns
 * @param isRandom whether it calls random(), which must then be neither moved nor copied
 */
public record Parsed(RelNode rel, List<String> names, boolean isRandom) {
  private static final SqlConformance CONFORMANCE =
      new SqlDelegatingConformance(SqlConformanceEnum.DEFAULT) {
        @Override
        public boolean isGroupByOrdinal() {
          return true;
        }

        @Override
        public boolean isSortByOrdinal() {
          return true;
        }

        @Override
        public boolean isSortByAlias() {
          return true;
        }

        @Override
        public boolean isBangEqualAllowed() {
          return true;
        }

        @Override
        public boolean isPercentRemainderAllowed() {
          return true;
        }

        @Override
        public boolean isOffsetLimitAllowed() {
          return true;
        }

        @Override
        public boolean allowExtendedTrim() {
          return true;
        }

        @Override
        public boolean allowQualifyingCommonColumn() {
          return true;
        }
      };

  /**
   * Calcite's simplifications take its own arithmetic for granted, and lose track of correlations.
   */
  public static final RelBuilderFactory BUILDERS =
      RelBuilder.proto(Contexts.of(literal(RelBuilder.Config.DEFAULT)));

  /** Names a second column id as id_1. */
  static final SqlValidatorUtil.Suggester NUMBERED =
      (name, attempt, size) -> name + "_" + (attempt + 1);

  private static RelBuilder.Config literal(RelBuilder.Config config) {
    return config
        .withSimplify(false)
        .withSimplifyValues(false)
        .withSimplifyLimit(false)
        .withBloat(-1)
        .withAggregateUnique(true)
        .withPruneInputOfAggregate(false)
        .withPushJoinCondition(false);
  }

  public static Parsed of(String query, Catalog catalog) {
    Spelled spelled = Dialect.spell(query, catalog);
    SqlNode written;
    try {
      written =
          SqlParser.create(
                  spelled.text(),
                  SqlParser.config()
                      .withConformance(CONFORMANCE)
                      .withIdentifierMaxLength(Integer.MAX_VALUE))
              .parseQuery();
    } catch (SqlParseException e) {
      throw Messages.syntax(e, query, spelled, catalog);
    }
    Map<String, String> headings = new HashMap<>();
    nameColumns(written, query, spelled, headings);
    TableNames tables = new TableNames(spelled, catalog);
    written.accept(tables);
    Calls calls = new Calls(spelled, catalog, tables.columns);
    SqlNode resolved = Objects.requireNonNull(written.accept(calls));

    Types types = new Types();
    CalciteCatalogReader reader =
        new CalciteCatalogReader(
            tables.schema,
            List.of(),
            types,
            CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false"));
    Validator validator = new Validator(reader, types, CONFORMANCE);
    try {
      SqlNode valid = validator.validate(resolved);
      SqlToRelConverter.Config config =
          SqlToRelConverter.config()
              .withExpand(false)
              .withInSubQueryThreshold(Integer.MAX_VALUE)
              .withRemoveSortInSubQuery(false)
              .withRelBuilderFactory(BUILDERS)
              .withRelBuilderConfigTransform(Parsed::literal);
      RelRoot root =
          new SqlToRelConverter(
                  null, validator, reader, cluster(types), StandardConvertletTable.INSTANCE, config)
              .convertQuery(valid, false, true);
      List<String> names =
          root.validatedRowType.getFieldNames().stream()
              .map(name -> headings.getOrDefault(name, name))
              .toList();
      return new Parsed(
          root.project(), SqlValidatorUtil.uniquify(names, NUMBERED, false), calls.isRandom());
    } catch (CalciteContextException e) {
      throw Messages.invalid(e, query, spelled, catalog, validator.names);
    }
  }

  private static RelOptCluster cluster(Types types) {
    RexBuilder expressions =
        new RexBuilder(types) {
          /** Calcite would convert literals itself, and round otherwise than our casts do. */
          @Override
          public RexNode makeCast(
              SqlParserPos place,
              RelDataType type,
              RexNode value,
              boolean matchNullability,
              boolean safe,
              RexLiteral format) {
            return RexLiteral.isNullLiteral(value)
                    || SqlTypeUtil.equalSansNullability(types, type, value.getType())
                ? super.makeCast(place, type, value, matchNullability, safe, format)
                : makeAbstractCast(place, type, value, safe);
          }
        };
    HepPlanner planner = new HepPlanner(HepProgram.builder().build());
    // Without an executor, Calcite's metadata would compile casts of constants, by its own rules.
    planner.setExecutor((builder, constants, reduced) -> reduced.addAll(constants));
    RelOptCluster cluster = RelOptCluster.create(planner, expressions);
    // The usual provider compiles its handlers, which takes a second.
    cluster.setMetadataQuerySupplier(
        () ->
            new RelMetadataQuery(
                new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE)));
    return cluster;
  }

  /** A result's column without a name is headed by its own text. */
  private static void nameColumns(
      SqlNode node, String query, Spelled spelled, Map<String, String> headings) {
    node.accept(
        new SqlBasicVisitor<@Nullable Void>() {
          @Override
          public @Nullable Void visit(SqlCall call) {
            if (call instanceof SqlSelect select) {
              select
                  .getSelectList()
                  .replaceAll(
                      item -> {
                        SqlParserPos place = item.getParserPosition();
                        if (item instanceof SqlIdentifier id) {
                          return id.isStar()
                                  || id.isSimple()
                                  || id.names.get(0).equals(Dialect.EXCLUDED)
                              ? id
                              : SqlValidatorUtil.addAlias(id, id.names.get(id.names.size() - 1));
                        }
                        if (item.getKind() == SqlKind.AS) {
                          return item;
                        }
                        String alias = "$item" + headings.size();
                        headings.put(
                            alias,
                            Messages.text(
                                query, spelled.first(place).start(), spelled.last(place).end()));
                        return SqlStdOperatorTable.AS.createCall(
                            place, item, new SqlIdentifier(alias, place));
                      });
            }
            return super.visit(call);
          }
        });
  }
}
