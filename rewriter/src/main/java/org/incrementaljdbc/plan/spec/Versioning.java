package org.incrementaljdbc.plan.spec;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Deletes;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.Options;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * How a history table keeps the versions of each key. Numbers are positions in the query's output.
 *
 * @param time the column that says when a version began; null if that is the time of the refresh
 * @param checked the columns in which a difference makes a new version
 * @param closesDeleted whether a key that leaves the query ends its version
 */
public record Versioning(
        Column validFrom, Column validTo, @Nullable Integer time, List<Integer> checked, boolean closesDeleted) {
    static Versioning of(Definition definition, Outputs outputs, Supplier<SqlType> clockType) {
        Options options = definition.options();
        List<Column> columns = outputs.query().described();
        Integer time = outputs.positions(options, Option.LATEST_BY).stream()
                .findFirst()
                .orElse(null);
        SqlType type = time == null ? clockType.get() : columns.get(time).type();
        if (time != null
                && (!type.isTime() || Lineage.isWriteTime(outputs.query().root(), time))) {
            throw Problem.BAD_VALUE.with(
                    Option.LATEST_BY,
                    columns.get(time).name(),
                    "a timestamp or date from the sources under strategy = 'history'");
        }
        Function<Option, Column> added = option -> {
            Name name = options.names(option).stream().findFirst().orElse(new Name(option.toString()));
            if (outputs.rules().indexOf(Column.names(columns), name) >= 0) {
                throw Problem.VALIDITY_COLUMN_TAKEN.with(name, option);
            }
            return new Column(name, type, true);
        };
        return new Versioning(
                added.apply(Option.VALID_FROM),
                added.apply(Option.VALID_TO),
                time,
                options.has(Option.CHECK_COLUMNS)
                        ? outputs.positions(options, Option.CHECK_COLUMNS)
                        : IntStream.range(0, columns.size()).boxed().toList(),
                !Deletes.keepsAny(definition));
    }

    /** The two columns that the table has beyond the query's. */
    public List<Column> validity() {
        return List.of(validFrom, validTo);
    }

    /** The first of those that a table with these columns lacks. */
    public Optional<Name> missingFrom(List<Column> columns, LexicalRules rules) {
        return Column.names(validity()).stream()
                .filter(name -> rules.indexOf(Column.names(columns), name) < 0)
                .findFirst();
    }

    /** A parenthesised query for the table's current versions. */
    public String current(Dialect dialect, TableName table) {
        return "(SELECT * FROM %s WHERE %s IS NULL)".formatted(dialect.quote(table), dialect.quote(validTo.name()));
    }
}
