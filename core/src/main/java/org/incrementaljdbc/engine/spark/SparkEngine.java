package org.incrementaljdbc.engine.spark;

import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.dialect.spark.SparkDialect;
import org.incrementaljdbc.engine.CachingCatalog;
import org.incrementaljdbc.engine.ChangeLogs;
import org.incrementaljdbc.engine.Inventory;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.engine.lakehouse.LakehouseEngine;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;

/** Spark's Thrift server, with its tables in Delta Lake. */
public final class SparkEngine extends LakehouseEngine {
    private static final Pattern PLACE = Pattern.compile("line (\\d+),? pos(?:ition)? (\\d+)");

    public SparkEngine(Session session) {
        this(session, new Delta());
    }

    private SparkEngine(Session session, Delta delta) {
        super(
                session,
                new SparkSettings(session),
                delta,
                new Commits(),
                (run, peek) -> new SparkDialect(run, peek, delta::partitionColumns));
    }

    @Override
    public Inventory inventory() {
        return new SparkInventory(session(), sessionSettings());
    }

    @Override
    public Catalog catalog() {
        return new CachingCatalog(new SparkCatalog(session(), sessionSettings()));
    }

    @Override
    public ChangeLogs changeLogs(Helpers helpers, Transaction transaction) {
        return new ChangeFeeds(session());
    }

    /** The SQLSTATE of a write says only that a task failed. Its cause has the data error's. */
    @Override
    protected boolean isBadData(DatabaseFailure failure) {
        return String.valueOf(failure.exception().getMessage()).contains("SQLSTATE: 22");
    }

    @Override
    public OptionalInt offsetOf(DatabaseFailure failure) {
        Matcher place = PLACE.matcher(failure.text());
        return place.find()
                ? offset(failure, Integer.parseInt(place.group(1)), Integer.parseInt(place.group(2)))
                : OptionalInt.empty();
    }
}
