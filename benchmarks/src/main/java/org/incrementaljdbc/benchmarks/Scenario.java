package org.incrementaljdbc.benchmarks;

import java.util.List;
import org.incrementaljdbc.workload.Change;

/** A SELECT, what happens to its sources in each round, and the ways to keep up. */
record Scenario(String name, String select, Change change, Incremental driver, List<Way> baselines) {}
