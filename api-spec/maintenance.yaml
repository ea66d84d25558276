openapi: 3.0.3
info: {title: Tarn, version: 0.1.0}

paths:
  /api/tarn/1.0/maintenance/settings/{securable_type}/{full_name}:
    parameters:
      - {name: securable_type, in: path, required: true, schema: {type: string}}
      - {name: full_name, in: path, required: true, schema: {type: string}}
    get:
      operationId: getPredictiveSetting
      tags: [Maintenance]
      summary: Whether predictive optimization is on for a catalog, schema or table
      responses:
        '200':
          description: The setting
          content: {application/json: {schema: {$ref: '#/components/schemas/PredictiveSetting'}}}
        default: {$ref: '#/components/responses/Error'}
    put:
      operationId: setPredictiveSetting
      tags: [Maintenance]
      summary: Enable, disable or inherit predictive optimization
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/NewPredictiveSetting'}}}
      responses:
        '200':
          description: The setting
          content: {application/json: {schema: {$ref: '#/components/schemas/PredictiveSetting'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/maintenance/passes:
    post:
      operationId: runPredictiveOptimization
      tags: [Maintenance]
      summary: Make one pass now, or say what it would do
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/NewMaintenancePass'}}}
      responses:
        '200':
          description: Each decision
          content: {application/json: {schema: {$ref: '#/components/schemas/MaintenanceDecisions'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/maintenance/tables/{full_name}:
    parameters:
      - {name: full_name, in: path, required: true, schema: {type: string}}
    get:
      operationId: getTableMaintenance
      tags: [Maintenance]
      summary: A table's latest decisions, actions, recommendations and file sizes
      parameters:
        - $ref: '#/components/parameters/NewestResults'
      responses:
        '200':
          description: Actions and file sizes come newest first
          content: {application/json: {schema: {$ref: '#/components/schemas/TableMaintenance'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/maintenance/operations:
    get:
      operationId: listMaintenanceOperations
      tags: [Maintenance]
      summary: The newest actions of predictive optimization
      parameters:
        - $ref: '#/components/parameters/NewestResults'
      responses:
        '200':
          description: Newest first
          content: {application/json: {schema: {$ref: '#/components/schemas/MaintenanceOperations'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/maintenance/recommendations:
    get:
      operationId: listRecommendations
      tags: [Maintenance]
      summary: Recommendations for the metastore, or for a catalog, schema or table
      parameters:
        - {name: securable_type, in: query, schema: {type: string}}
        - {name: securable_name, in: query, schema: {type: string}}
      responses:
        '200':
          description: By table
          content: {application/json: {schema: {$ref: '#/components/schemas/Recommendations'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/maintenance/jobs:
    post:
      operationId: createMaintenanceJob
      tags: [Maintenance]
      summary: Create a maintenance job
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/NewMaintenanceJob'}}}
      responses:
        '200':
          description: The job
          content: {application/json: {schema: {$ref: '#/components/schemas/MaintenanceJob'}}}
        default: {$ref: '#/components/responses/Error'}
    get:
      operationId: listMaintenanceJobs
      tags: [Maintenance]
      summary: List maintenance jobs by name
      responses:
        '200':
          description: The jobs
          content: {application/json: {schema: {$ref: '#/components/schemas/MaintenanceJobs'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/maintenance/jobs/{name}:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
    get:
      operationId: getMaintenanceJob
      tags: [Maintenance]
      summary: Get a maintenance job
      responses:
        '200':
          description: The job
          content: {application/json: {schema: {$ref: '#/components/schemas/MaintenanceJob'}}}
        default: {$ref: '#/components/responses/Error'}
    patch:
      operationId: updateMaintenanceJob
      tags: [Maintenance]
      summary: Pause or resume a job's schedule
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/MaintenanceJobUpdate'}}}
      responses:
        '200':
          description: The job
          content: {application/json: {schema: {$ref: '#/components/schemas/MaintenanceJob'}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: deleteMaintenanceJob
      tags: [Maintenance]
      summary: Drop a maintenance job
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/maintenance/jobs/{name}/runs:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
    post:
      operationId: runMaintenanceJob
      tags: [Maintenance]
      summary: Run a job now, and wait for its end
      responses:
        '200':
          description: One step for each table and operation
          content: {application/json: {schema: {$ref: '#/components/schemas/MaintenanceJobSteps'}}}
        default: {$ref: '#/components/responses/Error'}
    get:
      operationId: listMaintenanceJobRuns
      tags: [Maintenance]
      summary: The newest steps of a job's runs
      parameters:
        - $ref: '#/components/parameters/NewestResults'
      responses:
        '200':
          description: One step for each table and operation
          content: {application/json: {schema: {$ref: '#/components/schemas/MaintenanceJobSteps'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/maintenance/quiet-windows:
    post:
      operationId: createQuietWindow
      tags: [Maintenance]
      summary: Create a quiet window
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/QuietWindow'}}}
      responses:
        '200':
          description: The window
          content: {application/json: {schema: {$ref: '#/components/schemas/QuietWindow'}}}
        default: {$ref: '#/components/responses/Error'}
    get:
      operationId: listQuietWindows
      tags: [Maintenance]
      summary: List quiet windows by name
      responses:
        '200':
          description: The windows
          content: {application/json: {schema: {$ref: '#/components/schemas/QuietWindows'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/maintenance/quiet-windows/{name}:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
    delete:
      operationId: deleteQuietWindow
      tags: [Maintenance]
      summary: Drop a quiet window
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}

components:
  parameters:
    NewestResults:
      name: max_results
      in: query
      description: 0 stands for 100. A list holds 10,000 at most.
      schema: {type: integer, minimum: 0, default: 0}
  schemas:
    NewPredictiveSetting:
      type: object
      required: [value]
      properties:
        value: {type: string, enum: [ENABLE, DISABLE, INHERIT]}
    PredictiveSetting:
      type: object
      required: [value, effective_value]
      properties:
        value: {type: string, enum: [ENABLE, DISABLE, INHERIT]}
        effective_value: {type: string, enum: [ENABLE, DISABLE]}
        inherited_from_type: {type: string, enum: [CATALOG, SCHEMA]}
        inherited_from_name: {type: string}
    NewMaintenancePass:
      type: object
      properties:
        securable_type: {type: string, description: "CATALOG, SCHEMA or TABLE"}
        securable_name: {type: string, description: "The full name. Without it, the whole metastore."}
        dry_run: {type: boolean}
    MaintenanceDecision:
      type: object
      required: [operation_type, decision, reason, reason_code, evaluated_at]
      properties:
        table_name: {type: string, description: "The full name, in the reply to a pass"}
        operation_type: {type: string}
        decision: {type: string, enum: [RUN, SKIP, DEFER, FAILED]}
        reason: {type: string}
        reason_code: {type: string}
        figures: {type: object, additionalProperties: {type: string}}
        estimated_cost_bytes: {type: integer, format: int64}
        estimated_benefit_bytes: {type: integer, format: int64}
        deadline: {type: integer, format: int64}
        operation_metrics: {type: object, additionalProperties: {type: string}}
        evaluated_at: {type: integer, format: int64}
    MaintenanceDecisions:
      type: object
      required: [decisions]
      properties:
        decisions: {type: array, items: {$ref: '#/components/schemas/MaintenanceDecision'}}
    MaintenanceOperation:
      type: object
      required: [start_time, end_time, catalog_name, schema_name, table_id, table_name, operation_type, operation_id, operation_status, reason]
      properties:
        account_id: {type: string}
        workspace_id: {type: string}
        start_time: {type: integer, format: int64}
        end_time: {type: integer, format: int64}
        metastore_name: {type: string}
        metastore_id: {type: string}
        catalog_name: {type: string}
        schema_name: {type: string}
        table_id: {type: string}
        table_name: {type: string}
        operation_type: {type: string}
        operation_id: {type: string}
        operation_status: {type: string}
        operation_metrics: {type: object, additionalProperties: {type: string}}
        usage_unit: {type: string}
        usage_quantity: {type: number, description: "Hours of work"}
        requested_by: {type: string, description: "Absent for the background loop"}
        reason: {type: string}
        figures: {type: object, additionalProperties: {type: string}}
        predicted_cost_bytes: {type: integer, format: int64}
        measured_cost_bytes: {type: integer, format: int64}
        predicted_benefit_bytes: {type: integer, format: int64}
        measured_benefit_bytes: {type: integer, format: int64}
        queries_before: {type: integer, format: int64}
        queries_after: {type: integer, format: int64}
        bytes_per_query_before: {type: number}
        predicted_bytes_per_query_after: {type: number}
        measured_bytes_per_query_after: {type: number}
        query_ms_before: {type: number}
        predicted_query_ms_after: {type: number}
        measured_query_ms_after: {type: number}
    MaintenanceOperations:
      type: object
      required: [operations]
      properties:
        operations: {type: array, items: {$ref: '#/components/schemas/MaintenanceOperation'}}
    Recommendation:
      type: object
      required: [catalog_name, schema_name, table_id, table_name, recommendation_type, evidence, statement, evaluated_at]
      properties:
        catalog_name: {type: string}
        schema_name: {type: string}
        table_id: {type: string}
        table_name: {type: string}
        recommendation_type: {type: string}
        evidence: {type: string}
        statement: {type: string, description: "The SQL that fixes it"}
        figures: {type: object, additionalProperties: {type: string}}
        evaluated_at: {type: integer, format: int64}
    Recommendations:
      type: object
      required: [recommendations]
      properties:
        recommendations: {type: array, items: {$ref: '#/components/schemas/Recommendation'}}
    FileSizeSample:
      type: object
      required: [snapshot_time, table_version, file_count, total_bytes, target_file_bytes, small_file_count, large_file_count, min_file_bytes, p25_file_bytes, median_file_bytes, p75_file_bytes, max_file_bytes]
      properties:
        snapshot_time: {type: integer, format: int64}
        table_version: {type: integer, format: int64}
        file_count: {type: integer, format: int64}
        total_bytes: {type: integer, format: int64}
        target_file_bytes: {type: integer, format: int64}
        small_file_count: {type: integer, format: int64}
        large_file_count: {type: integer, format: int64}
        min_file_bytes: {type: integer, format: int64}
        p25_file_bytes: {type: integer, format: int64}
        median_file_bytes: {type: integer, format: int64}
        p75_file_bytes: {type: integer, format: int64}
        max_file_bytes: {type: integer, format: int64}
    TableMaintenance:
      type: object
      required: [evaluations, operations, recommendations, file_sizes]
      properties:
        setting: {$ref: '#/components/schemas/PredictiveSetting'}
        evaluations: {type: array, items: {$ref: '#/components/schemas/MaintenanceDecision'}}
        operations: {type: array, items: {$ref: '#/components/schemas/MaintenanceOperation'}}
        recommendations: {type: array, items: {$ref: '#/components/schemas/Recommendation'}}
        file_sizes: {type: array, items: {$ref: '#/components/schemas/FileSizeSample'}}
    NewMaintenanceJob:
      type: object
      required: [name, securable_type, securable_name]
      properties:
        name: {type: string}
        securable_type: {type: string, description: "CATALOG, SCHEMA or TABLE"}
        securable_name: {type: string}
        optimize: {type: boolean}
        optimize_full: {type: boolean}
        cluster_by: {type: array, items: {type: string}}
        cluster_by_primary_key: {type: boolean}
        vacuum: {type: boolean}
        retention_hours: {type: integer, format: int64}
        retention_check: {type: boolean, description: "False allows a retention below a table's own"}
        cron: {type: string}
        time_zone: {type: string, description: "Of the cron expression. UTC by default."}
        every_seconds: {type: integer, format: int64}
    MaintenanceJobUpdate:
      type: object
      required: [paused]
      properties:
        paused: {type: boolean}
    MaintenanceJob:
      type: object
      required: [name, securable_type, securable_name, owner, paused]
      properties:
        name: {type: string}
        securable_type: {type: string}
        securable_name: {type: string}
        owner: {type: string}
        optimize: {type: boolean}
        optimize_full: {type: boolean}
        cluster_by: {type: array, items: {type: string}}
        cluster_by_primary_key: {type: boolean}
        vacuum: {type: boolean}
        retention_hours: {type: number}
        schedule: {type: string}
        paused: {type: boolean}
        next_run_time: {type: integer, format: int64}
    MaintenanceJobs:
      type: object
      required: [jobs]
      properties:
        jobs: {type: array, items: {$ref: '#/components/schemas/MaintenanceJob'}}
    MaintenanceJobStep:
      type: object
      required: [job_name, run_id, catalog_name, schema_name, table_id, table_name, operation_type, operation_status, start_time, end_time, run_as, scheduled]
      properties:
        job_name: {type: string}
        run_id: {type: string}
        catalog_name: {type: string}
        schema_name: {type: string}
        table_id: {type: string}
        table_name: {type: string}
        operation_type: {type: string, enum: [OPTIMIZE, VACUUM]}
        operation_status: {type: string}
        operation_metrics: {type: object, additionalProperties: {type: string}}
        start_time: {type: integer, format: int64}
        end_time: {type: integer, format: int64}
        run_as: {type: string}
        scheduled: {type: boolean}
    MaintenanceJobSteps:
      type: object
      required: [steps]
      properties:
        steps: {type: array, items: {$ref: '#/components/schemas/MaintenanceJobStep'}}
    QuietWindow:
      type: object
      required: [name, from_time, to_time]
      properties:
        name: {type: string}
        securable_type: {type: string, description: "CATALOG, SCHEMA or TABLE"}
        securable_name: {type: string, description: "The full name. Without it, the whole metastore."}
        from_time: {type: string, description: "Such as 08:30"}
        to_time: {type: string}
        days: {type: array, items: {type: string}}
        time_zone: {type: string}
    QuietWindows:
      type: object
      required: [quiet_windows]
      properties:
        quiet_windows: {type: array, items: {$ref: '#/components/schemas/QuietWindow'}}
