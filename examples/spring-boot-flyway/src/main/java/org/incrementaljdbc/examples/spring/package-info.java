/** An incremental table that a Flyway migration creates and a Spring service refreshes. */
@NullMarked
package org.incrementaljdbc.examples.spring;

import org.jspecify.annotations.NullMarked;
