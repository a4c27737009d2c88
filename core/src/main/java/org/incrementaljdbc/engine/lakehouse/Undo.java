package org.incrementaljdbc.engine.lakehouse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/** Puts a table and its helpers back where a journal says they were. It can itself be interrupted and done again. */
record Undo(LakehouseContext lake, ExistingTables family, Journal journal) {
    /**
     * Works out the statements, and writes nothing.
     *
     * @param expires the last moment at which the holder could start a write
     */
    List<Supplier<Optional<String>>> statements(long expires) {
        Session session = lake.session();
        List<Supplier<Optional<String>>> statements = new ArrayList<>();
        List<String> members = family.members();
        for (String member : members) {
            TableName table = family.named(member);
            if (!journal.entries().containsKey(member)
                    && (!member.equals(Journal.TABLE) || family.identity().get().isOurs())) {
                statements.add(() -> Optional.of(lake.dropping(table)));
            }
        }
        journal.entries().forEach((member, entry) -> {
            TableName table = family.named(member);
            Optional<TableName> setAside = family.workTables().stream()
                    .filter(work -> work.name().text().startsWith(member + "_run"))
                    .findFirst();
            setAside.ifPresent(old -> {
                statements.add(() -> Optional.of(lake.dropping(table)));
                statements.add(() -> Optional.of(lake.dialect().rename(old, table)));
            });
            if (setAside.isPresent()
                    || (members.contains(member)
                            && lake.versions().holderWrote(session, family, table, entry, expires))) {
                statements.add(() -> lake.versions().rewinding(session, table, entry));
            }
        });
        return statements;
    }
}
