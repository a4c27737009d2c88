package org.incrementaljdbc.statement;

import java.util.function.Function;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.refresh.NameChange;
import org.incrementaljdbc.refresh.Result;
import org.incrementaljdbc.run.Engines;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.run.Transactions;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Command;
import org.incrementaljdbc.syntax.TableName;

/** ALTER … RENAME TO. It renames the table, gives it a state under the new name, and then drops the old one. */
record Renaming(Session session, Engine engine, TableName table) {
    Result to(TableName written) {
        TableName renamed =
                engine.tables().locate(written.parts().size() == 1 ? table.sibling(written.name()) : written, true);
        if (!renamed.parent().equals(table.parent())) {
            throw Problem.RENAME_ELSEWHERE.with();
        }
        Tables.Existing there =
                engine.tables().existing(new Helpers(renamed, engine.dialect().rules()));
        if (there.exists() || there.hasState()) {
            throw Problem.RENAME_TAKEN.with(renamed);
        }
        return engine.canEncloseStatements() ? session.inOneTransaction(() -> rename(renamed)) : rename(renamed);
    }

    private Result rename(TableName renamed) {
        NameChange change = on(table, true, run -> NameChange.begin(run, renamed.name()));
        Result result = on(renamed, false, change::finish);
        on(table, false, run -> new Removal(run).drop(new Command.Drop(table, true, false, false)));
        return result;
    }

    private <T> T on(TableName name, boolean runsStoredSql, Function<Run, T> work) {
        Engine its = Engines.open(session);
        return new Transactions(session, its, name, true, runsStoredSql).run(work);
    }
}
