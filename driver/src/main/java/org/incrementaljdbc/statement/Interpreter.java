package org.incrementaljdbc.statement;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.progress.Progress;
import org.incrementaljdbc.report.Outcome;
import org.incrementaljdbc.run.Engines;
import org.incrementaljdbc.run.Errors;
import org.incrementaljdbc.session.Cancellation;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Opener;
import org.incrementaljdbc.session.RefreshLogin;
import org.incrementaljdbc.session.Remotes;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.session.SideConnection;
import org.incrementaljdbc.session.TableDefaults;
import org.incrementaljdbc.syntax.Command;
import org.incrementaljdbc.syntax.CommandParser;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Place;
import org.incrementaljdbc.syntax.Request;
import org.incrementaljdbc.syntax.Script;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** Runs our statements on one real connection. */
public final class Interpreter {
    private final Connection connection;
    private final Opener opener;
    private final Remotes remotes;
    private final TableDefaults defaults;
    private final boolean hasRefreshLogin;
    private final Consumer<Progress> listener;
    private volatile @Nullable LexicalRules lexicalRules;

    public Interpreter(Connection connection, Properties properties, Opener opener, Consumer<Progress> listener) {
        this.listener = listener;
        this.connection = connection;
        this.opener = opener;
        remotes = new Remotes(properties);
        defaults = TableDefaults.of(properties);
        hasRefreshLogin = RefreshLogin.of(properties).isPresent();
    }

    /** The parts of a text, or none if no statement in it is ours. The session is asked only if its answer matters. */
    public List<Script.Part> split(String sql) throws SQLException {
        List<Script.Part> parts = Script.split(sql, lexicalRules());
        Optional<List<Script.Part>> otherwise = lexicalRules()
                .otherBackslashes()
                .filter(rules -> !parts.isEmpty() && sql.indexOf('\\') >= 0)
                .map(rules -> Script.split(sql, rules))
                .filter(other -> !other.equals(parts));
        try {
            return otherwise.isPresent()
                            && Engines.open(product(), new Session(connection, new Cancellation(0), opener))
                                    .hasOtherBackslashes()
                    ? otherwise.get()
                    : parts;
        } catch (Refusal | DatabaseFailure e) {
            throw Errors.toSqlException(e, null, null);
        }
    }

    private LexicalRules lexicalRules() throws SQLException {
        LexicalRules known = lexicalRules;
        if (known == null) {
            known = Engines.rules(connection);
            lexicalRules = known;
        }
        return known;
    }

    /**
     * Runs one statement of ours.
     *
     * @param parameters the values bound to a prepared statement; null for a plain one, in which {@code ?} is just SQL
     */
    public Outcome execute(Script.Part part, @Nullable List<@Nullable Object> parameters, Cancellation cancellation)
            throws SQLException {
        Request request = null;
        Engine engine = null;
        try {
            Place origin = new Place(part.line(), part.column());
            Tokens tokens = Tokens.of(part.text(), lexicalRules(), origin);
            request = CommandParser.parse(parameters == null ? tokens : Parameters.bind(tokens, parameters));
            Session session = session(cancellation);
            if (hasRefreshLogin && takesChanges(request) && connection.getAutoCommit()) {
                try (SideConnection other = session.side()) {
                    Session side = other.session();
                    return run(request, side, Engines.open(side));
                }
            }
            engine = Engines.open(product(), session);
            return run(request, session, engine);
        } catch (Refusal | DatabaseFailure e) {
            throw Errors.toSqlException(e, request, engine);
        }
    }

    /** Only such a refresh may borrow the other login: it holds none of the caller's SQL, and drops no kept row. */
    private static boolean takesChanges(Request request) {
        Request one = request instanceof Request.RefreshWith with ? with.refresh() : request;
        return (one instanceof Command.Refresh refresh && refresh.extent() instanceof Command.Extent.Changes)
                || (one instanceof Request.RefreshAll all && all.extent() instanceof Command.Extent.Changes);
    }

    public Session session(Cancellation cancellation) {
        return new Session(connection, cancellation, opener)
                .reportingTo(listener)
                .importingFrom(remotes)
                .with(defaults);
    }

    private static Outcome run(Request request, Session session, Engine engine) throws SQLException {
        if (request instanceof Command command) {
            return new Execution(session, engine, command).run();
        }
        Pipeline pipeline = new Pipeline(session, engine);
        if (request instanceof Request.ShowTables show) {
            return new ShowStatements(pipeline).tables(show.schema());
        } else if (request instanceof Request.ShowCreate show) {
            return new ShowStatements(pipeline).create(show.table());
        } else if (request instanceof Request.ShowHistory show) {
            return new ShowStatements(pipeline).history(show.table());
        }
        Request refresh = request instanceof Request.ExplainEach explain ? explain.request() : request;
        PipelineRefresh refreshes = new PipelineRefresh(session, pipeline, request);
        return refresh instanceof Request.RefreshAll all
                ? refreshes.all(all)
                : refreshes.with((Request.RefreshWith) refresh);
    }

    private String product() throws SQLException {
        return connection.getMetaData().getDatabaseProductName();
    }
}
