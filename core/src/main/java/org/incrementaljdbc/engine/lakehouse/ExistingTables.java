package org.incrementaljdbc.engine.lakehouse;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * Which of a table and the tables that serve it existed at one moment.
 *
 * @param others the state, helpers and work tables
 * @param identity the table's, which may take a query
 */
public record ExistingTables(
        Helpers helpers, boolean exists, boolean isTable, List<Name> others, Supplier<TableFormat.Identity> identity) {
    public ExistingTables {
        others = others.stream().sorted(Comparator.comparing(Name::text)).toList();
    }

    boolean has(TableName other) {
        return others.contains(other.name());
    }

    /** The tables that hold rows, as a {@link Journal} calls them. */
    public List<String> members() {
        return Stream.concat(
                        Stream.of(Journal.TABLE).filter(any -> isTable),
                        others.stream().filter(helpers::holdsRows).map(Name::text))
                .toList();
    }

    public TableName named(String member) {
        return member.equals(Journal.TABLE) ? helpers.table() : helpers.table().sibling(new Name(member));
    }

    /** The work tables of any run. */
    List<TableName> workTables() {
        Pattern work = Pattern.compile(helpers.name("") + "\\w+_run[0-9a-f]+");
        return others.stream()
                .filter(name -> work.matcher(name.text()).matches())
                .map(helpers.table()::sibling)
                .toList();
    }

    /** The error for a run whose writes must stay. */
    public Refusal cannotUndo(String reason) {
        return Problem.CANNOT_UNDO.with(reason, helpers.rules().quote(helpers.state()));
    }
}
