package org.incrementaljdbc.engine.lakehouse;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.incrementaljdbc.engine.StateKeeper;
import org.incrementaljdbc.engine.TableVersions;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.syntax.TableName;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads tables' versions from their format's own history. */
final class LakehouseVersions implements TableVersions {
    private static final Logger LOG = LoggerFactory.getLogger(LakehouseVersions.class);

    private final LakehouseContext lake;
    private final Map<TableName, Optional<String>> seen = new HashMap<>();

    LakehouseVersions(LakehouseContext lake) {
        this.lake = lake;
    }

    @Override
    public Optional<List<String>> now(List<TableName> tables) {
        try {
            List<String> versions = lake.format().versions(lake.session(), tables);
            for (int i = 0; i < tables.size(); i++) {
                seen.putIfAbsent(tables.get(i), Optional.of(versions.get(i)));
            }
            return Optional.of(versions);
        } catch (DatabaseFailure failure) {
            LOG.debug("a table shows no versions", failure);
            tables.forEach(table -> seen.putIfAbsent(table, Optional.empty()));
            return Optional.empty();
        }
    }

    @Override
    public Optional<List<String>> first(List<TableName> tables) {
        if (!seen.keySet().containsAll(tables) && now(tables).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(tables.stream()
                        .flatMap(table -> requireNonNull(seen.get(table)).stream())
                        .toList())
                .filter(found -> found.size() == tables.size());
    }

    /** Whatever goes wrong here, the refresh that follows will meet it too, and say so. */
    @Override
    public boolean replaceState(Helpers helpers, Function<StateKeeper.Text, Optional<StateKeeper.Text>> change) {
        try {
            return lake.session().ask(Connection::getAutoCommit)
                    && LeaseRow.read(lake, helpers.state())
                            .filter(row -> row.holder() == null)
                            .flatMap(
                                    row -> change.apply(row.state()).map(state -> replace(helpers.state(), row, state)))
                            .orElse(false);
        } catch (DatabaseFailure failure) {
            LOG.debug("the table is refreshed under its lease", failure);
            return false;
        }
    }

    /** It counts as a turn, so that a run which has read the row as it was cannot take the lease. */
    private boolean replace(TableName table, LeaseRow seen, StateKeeper.Text state) {
        if (Lease.isTurnToCompact(seen.turn() + 1)) {
            lake.format().compacting(table).forEach(lake::write);
        }
        return lake.write("UPDATE %s SET turn = turn + 1, facts = %s WHERE turn = %d AND holder IS NULL"
                        .formatted(lake.quote(table), lake.literal(state.facts()), seen.turn()))
                == 1;
    }
}
