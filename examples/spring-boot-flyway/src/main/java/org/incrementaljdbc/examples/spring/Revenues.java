package org.incrementaljdbc.examples.spring;

import org.springframework.data.jpa.repository.JpaRepository;

interface Revenues extends JpaRepository<Revenue, String> {}
