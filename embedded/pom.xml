<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cardea</groupId>
    <artifactId>cardea-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cardea</artifactId>
  <name>Cardea</name>

  <dependencies>
    <dependency>
      <groupId>dev.cardea</groupId>
      <artifactId>cardea-graphdb-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cardea</groupId>
      <artifactId>cardea-backend-berkeley</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cardea</groupId>
      <artifactId>cardea-index-lucene</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cardea</groupId>
      <artifactId>cardea-index-elasticsearch</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cardea</groupId>
      <artifactId>cardea-optimizer</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cardea</groupId>
      <artifactId>cardea-gremlin-text</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cardea</groupId>
      <artifactId>cardea-graphdb-core</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>dev.cardea</groupId>
      <artifactId>cardea-index-elasticsearch</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers-elasticsearch</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.tinkerpop</groupId>
      <artifactId>tinkergraph-gremlin</artifactId>
      <version>${tinkerpop.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
