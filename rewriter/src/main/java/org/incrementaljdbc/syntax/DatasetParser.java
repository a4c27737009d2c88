package org.incrementaljdbc.syntax;

import java.util.List;
import org.incrementaljdbc.error.Problem;

/** Reads DEFINE as the CREATE OR REPLACE that it stands for. */
final class DatasetParser {
    private static final String ALL_OF = "SELECT * FROM ";

    private DatasetParser() {}

    /** Reads the optional kind and the noun after it, and says whether that was VERSIONED. IMPORT has the same. */
    static boolean readVersioned(Cursor cursor, String noun) {
        boolean versioned = cursor.accept("VERSIONED");
        if (!versioned && !cursor.accept("UPDATEABLE") && !cursor.sees(noun)) {
            throw cursor.expected("UPDATEABLE, VERSIONED or " + noun);
        }
        cursor.expect(noun);
        return versioned;
    }

    /** Reads from FROM or AS up to and including END. */
    static Command.Create rest(Cursor cursor, boolean versioned, TableName name, List<Definition.Listed> listed) {
        LexicalRules rules = cursor.rest().rules();
        Tokens select;
        if (cursor.accept("FROM")) {
            // An error in the name then has the name's own line and column.
            Place place = cursor.rest().place(0);
            select = Tokens.of(
                    ALL_OF + rules.quote(cursor.tableName()),
                    rules,
                    new Place(place.line(), place.column() - ALL_OF.length()));
        } else if (cursor.accept("AS")) {
            select = select(cursor);
        } else {
            throw cursor.expected(listed.isEmpty() ? "REFRESH ON CHANGES IN, FROM or AS" : "FROM or AS");
        }
        boolean unused = cursor.accept(";");
        cursor.expect("END");
        if (versioned && listed.stream().anyMatch(source -> source.options().is(Option.DELETES, "keep"))) {
            throw Problem.CONTRADICTION.with("VERSIONED", "deletes = 'keep'");
        }
        String deletes = versioned ? "deletes = 'apply'" : "deletes = 'keep'";
        Definition definition = new Definition(
                name,
                Options.ofTable(Tokens.of(deletes, rules)),
                listed,
                select,
                versioned ? Origin.Local.TABLE : Origin.Local.UPDATEABLE_DATASET);
        return new Command.Create(definition, Command.IfExists.REPLACE, true);
    }

    private static Tokens select(Cursor cursor) {
        Tokens rest = cursor.rest();
        Nesting nesting = new Nesting();
        int length = 0;
        while (length < rest.size() && !rest.get(length).is(";") && !nesting.isClosedBy(rest.get(length))) {
            length++;
        }
        if (length == 0) {
            throw cursor.expected("a SELECT");
        }
        return cursor.take(length);
    }
}
