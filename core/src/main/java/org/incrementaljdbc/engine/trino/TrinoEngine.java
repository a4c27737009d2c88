package org.incrementaljdbc.engine.trino;

import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.dialect.trino.TrinoDialect;
import org.incrementaljdbc.engine.CachingCatalog;
import org.incrementaljdbc.engine.Inventory;
import org.incrementaljdbc.engine.lakehouse.LakehouseEngine;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;

/** Trino, with its tables in an Iceberg catalog. */
public final class TrinoEngine extends LakehouseEngine {
    private static final Pattern PLACE = Pattern.compile("\\): line (\\d+):(\\d+): ");

    /** There are no SQLSTATEs. These are a bad function argument, division by zero, a bad cast, and overflow. */
    private static final Set<Integer> BAD_DATA_CODES = Set.of(7, 8, 9, 19);

    public TrinoEngine(Session session) {
        super(session, new TrinoSettings(session), new Iceberg(), new Snapshots(), TrinoDialect::new);
    }

    @Override
    public Inventory inventory() {
        return new TrinoInventory(session(), sessionSettings());
    }

    @Override
    public Catalog catalog() {
        return new CachingCatalog(new TrinoCatalog(session(), sessionSettings()));
    }

    @Override
    protected boolean isBadData(DatabaseFailure failure) {
        return BAD_DATA_CODES.contains(failure.exception().getErrorCode());
    }

    @Override
    public OptionalInt offsetOf(DatabaseFailure failure) {
        Matcher place = PLACE.matcher(failure.text());
        return place.find()
                ? offset(failure, Integer.parseInt(place.group(1)), Integer.parseInt(place.group(2)) - 1)
                : OptionalInt.empty();
    }
}
