<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cardea</groupId>
    <artifactId>cardea-benchmarks</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cardea-benchmarks-arcadedb</artifactId>
  <description>ArcadeDB under the harness</description>

  <properties>
    <!-- The TinkerPop that ArcadeDB is built on. -->
    <tinkerpop.version>3.7.3</tinkerpop.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.cardea</groupId>
      <artifactId>cardea-benchmarks-harness</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.arcadedb</groupId>
      <artifactId>arcadedb-engine</artifactId>
      <version>25.3.1</version>
    </dependency>
    <dependency>
      <groupId>com.arcadedb</groupId>
      <artifactId>arcadedb-gremlin</artifactId>
      <version>25.3.1</version>
    </dependency>
    <dependency>
      <groupId>com.arcadedb</groupId>
      <artifactId>arcadedb-network</artifactId>
      <version>25.3.1</version>
    </dependency>
  </dependencies>
</project>
