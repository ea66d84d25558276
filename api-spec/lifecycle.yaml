openapi: 3.0.3
info: {title: Tarn, version: 0.1.0}

paths:
  /api/tarn/1.0/lifecycle/tables:
    get:
      operationId: listLifecycles
      tags: [Life cycle]
      summary: List the life cycles of all tables, uncovered and external ones too
      parameters:
        - {name: catalog_name, in: query, schema: {type: string}}
        - {name: schema_name, in: query, schema: {type: string}}
        - $ref: '#/components/parameters/MaxResults'
        - $ref: '#/components/parameters/PageToken'
      responses:
        '200':
          description: A page of them
          content: {application/json: {schema: {$ref: '#/components/schemas/LifecyclePage'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/lifecycle/tables/{full_name}:
    parameters:
      - $ref: '#/components/parameters/LifecycleTable'
    get:
      operationId: getLifecycle
      tags: [Life cycle]
      summary: Read a table's effective life cycle
      responses:
        '200':
          description: The table's life cycle
          content: {application/json: {schema: {$ref: '#/components/schemas/Lifecycle'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/lifecycle/tables/{full_name}/removals:
    parameters:
      - $ref: '#/components/parameters/LifecycleTable'
    get:
      operationId: listRemovals
      tags: [Life cycle]
      summary: List a table's expiries and erasures
      description: Those under way and the latest 20 that have ended. The audit log has all.
      responses:
        '200':
          description: Oldest first
          content: {application/json: {schema: {$ref: '#/components/schemas/LifecycleRemovals'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/lifecycle/tables/{full_name}/preview:
    parameters:
      - $ref: '#/components/parameters/LifecycleTable'
    get:
      operationId: previewLifecycle
      tags: [Life cycle]
      summary: Count the rows and bytes that are due now
      responses:
        '200':
          description: What would go
          content: {application/json: {schema: {$ref: '#/components/schemas/LifecyclePreviewTable'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/lifecycle/tables/{full_name}/rules/{rule}:
    parameters:
      - $ref: '#/components/parameters/LifecycleTable'
      - {name: rule, in: path, required: true, schema: {type: string, enum: [deletion, archival]}}
    put:
      operationId: setLifecycleRule
      tags: [Life cycle]
      summary: Set a table's own DELETE ROWS or ARCHIVE ROWS
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/NewLifecycleRule'}}}
      responses:
        '200':
          description: The table's life cycle
          content: {application/json: {schema: {$ref: '#/components/schemas/Lifecycle'}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: dropLifecycleRule
      tags: [Life cycle]
      summary: Drop a table's own rule
      responses:
        '200':
          description: The table's life cycle
          content: {application/json: {schema: {$ref: '#/components/schemas/Lifecycle'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/lifecycle/tables/{full_name}/erasures:
    parameters:
      - $ref: '#/components/parameters/LifecycleTable'
    post:
      operationId: eraseRows
      tags: [Life cycle]
      summary: Erase rows from every file that the server keeps for a table
      description: Time travel, RESTORE and the change feed end for every earlier version of the table.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/NewErasure'}}}
      responses:
        '200':
          description: What was done
          content: {application/json: {schema: {$ref: '#/components/schemas/Erasure'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/lifecycle/previews:
    post:
      operationId: previewLifecycleChange
      tags: [Life cycle]
      summary: See what a change of tags, policies or rules would delete, without making it
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/NewLifecyclePreview'}}}
      responses:
        '200':
          description: The tables whose life cycle would change
          content: {application/json: {schema: {$ref: '#/components/schemas/LifecyclePreview'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/tarn/1.0/lifecycle/settings:
    get:
      operationId: getLifecycleSettings
      tags: [Life cycle]
      summary: Read the grace period and the prices
      responses:
        '200':
          description: The settings in force
          content: {application/json: {schema: {$ref: '#/components/schemas/LifecycleSettings'}}}
        default: {$ref: '#/components/responses/Error'}
    patch:
      operationId: updateLifecycleSettings
      tags: [Life cycle]
      summary: Change the grace period or the prices
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/LifecycleSettings'}}}
      responses:
        '200':
          description: The settings in force
          content: {application/json: {schema: {$ref: '#/components/schemas/LifecycleSettings'}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: resetLifecycleSettings
      tags: [Life cycle]
      summary: Go back to the server's own settings
      responses:
        '200':
          description: The settings in force
          content: {application/json: {schema: {$ref: '#/components/schemas/LifecycleSettings'}}}
        default: {$ref: '#/components/responses/Error'}

components:
  parameters:
    LifecycleTable:
      name: full_name
      in: path
      required: true
      description: catalog.schema.table
      schema: {type: string}
  schemas:
    LifecycleTime: {type: integer, format: int64, description: Milliseconds since 1970.}
    LifecycleTexts: {type: array, items: {type: string}}
    LifecycleUnit: {type: string, enum: [DAYS, MONTHS, YEARS]}
    LifecycleSource:
      type: object
      required: [origin]
      properties:
        origin: {type: string, example: CATALOG main}
        policy_name: {type: string, description: Absent for a table's own rule.}
    LifecycleRule:
      type: object
      required: [effect, amount, unit, column, source]
      properties:
        effect: {type: string, enum: [DELETE, ARCHIVE, RETAIN]}
        amount: {type: integer}
        unit: {$ref: '#/components/schemas/LifecycleUnit'}
        column: {type: string}
        source: {$ref: '#/components/schemas/LifecycleSource'}
    NewLifecycleRule:
      type: object
      required: [amount, unit, column]
      properties:
        amount: {type: integer, minimum: 0}
        unit: {$ref: '#/components/schemas/LifecycleUnit'}
        column: {type: string, description: As SQL spells it.}
    LifecycleTier:
      type: object
      required: [bytes, monthly_cost]
      properties:
        bytes: {type: integer, format: int64}
        monthly_cost: {type: number}
    Lifecycle:
      type: object
      required: [full_name, table_id, table_type, status, compliant, rules, legal_holds, problems, conflicts, clones_holding_rows]
      properties:
        full_name: {type: string}
        table_id: {type: string, format: uuid}
        table_type: {type: string, enum: [MANAGED, EXTERNAL]}
        status: {type: string, enum: [NOT_COVERED, GRACE_PERIOD, COMPLIANT, NOT_COMPLIANT, LEGAL_HOLD]}
        compliant: {type: boolean}
        effective_policy: {$ref: '#/components/schemas/LifecycleRule'}
        expiry_cutoff: {$ref: '#/components/schemas/LifecycleTime'}
        rules: {type: array, items: {$ref: '#/components/schemas/LifecycleRule'}}
        legal_holds: {type: array, items: {$ref: '#/components/schemas/LifecycleSource'}}
        problems: {$ref: '#/components/schemas/LifecycleTexts'}
        conflicts: {$ref: '#/components/schemas/LifecycleTexts'}
        grace_period_ends_at: {$ref: '#/components/schemas/LifecycleTime'}
        clones_holding_rows: {$ref: '#/components/schemas/LifecycleTexts'}
        storage:
          type: object
          description: Absent for a caller who may not see figures of the table's rows.
          required: [rows_awaiting_removal, hot, archive]
          properties:
            oldest_row_on_disk: {$ref: '#/components/schemas/LifecycleTime'}
            bytes_gone_by: {$ref: '#/components/schemas/LifecycleTime'}
            rows_awaiting_removal: {type: integer, format: int64}
            hot: {$ref: '#/components/schemas/LifecycleTier'}
            archive: {$ref: '#/components/schemas/LifecycleTier'}
    LifecyclePage:
      type: object
      required: [tables]
      properties:
        tables: {type: array, items: {$ref: '#/components/schemas/Lifecycle'}}
        next_page_token: {$ref: '#/components/schemas/NextPageToken'}
    LifecycleRemovalStatus: {type: string, enum: [DELETED, PURGED, HELD_BY_CLONE, REMOVED]}
    LifecycleRemovals:
      type: object
      required: [removals]
      properties:
        removals:
          type: array
          items:
            type: object
            required: [removal_id, removal_type, status, row_count, deleted_by, deleted_at, clones_holding_rows]
            properties:
              removal_id: {type: string, format: uuid}
              removal_type: {type: string, enum: [EXPIRY, ERASE]}
              status: {$ref: '#/components/schemas/LifecycleRemovalStatus'}
              policy: {type: string}
              cutoff: {$ref: '#/components/schemas/LifecycleTime'}
              row_count: {type: integer, format: int64}
              deleted_by: {type: string}
              deleted_at: {$ref: '#/components/schemas/LifecycleTime'}
              physically_removed_at: {$ref: '#/components/schemas/LifecycleTime'}
              clones_holding_rows: {$ref: '#/components/schemas/LifecycleTexts'}
    NewErasure:
      type: object
      required: [where]
      properties:
        where: {type: string, description: A condition in SQL., example: customer_id = 42}
    Erasure:
      type: object
      required: [notice, num_affected_rows, num_deleted_files, deleted_bytes, oldest_version, status]
      properties:
        notice: {type: string}
        num_affected_rows: {type: integer, format: int64}
        num_deleted_files: {type: integer, format: int64}
        deleted_bytes: {type: integer, format: int64}
        oldest_version: {type: integer, format: int64}
        status: {$ref: '#/components/schemas/LifecycleRemovalStatus'}
        clones_holding_rows: {type: string}
    NewLifecyclePreview:
      type: object
      required: [statement]
      properties:
        statement: {type: string, example: "ALTER TABLE main.default.events SET TAGS ('retention' = 'short')"}
    LifecycleAmount:
      type: object
      description: Absent for a caller who may not see figures of the table's rows.
      required: [rows, bytes]
      properties:
        rows: {type: integer, format: int64}
        bytes: {type: integer, format: int64}
    LifecyclePreviewTable:
      type: object
      required: [full_name, compliant, held, rules, notes]
      properties:
        full_name: {type: string}
        compliant: {type: boolean}
        held: {type: boolean}
        expiry_cutoff: {$ref: '#/components/schemas/LifecycleTime'}
        deleted: {$ref: '#/components/schemas/LifecycleAmount'}
        archived: {$ref: '#/components/schemas/LifecycleAmount'}
        rules: {type: array, items: {$ref: '#/components/schemas/LifecycleRule'}}
        notes: {$ref: '#/components/schemas/LifecycleTexts'}
    LifecyclePreview:
      type: object
      required: [tables, hidden_tables]
      properties:
        tables: {type: array, items: {$ref: '#/components/schemas/LifecyclePreviewTable'}}
        hidden_tables: {type: integer, description: How many more there are that the caller may not see.}
    LifecycleSettings:
      type: object
      properties:
        grace_period_seconds: {type: integer, format: int64, minimum: 0}
        hot_price: {type: number, minimum: 0, description: For a GiB and a month.}
        archive_price: {type: number, minimum: 0, description: For a GiB and a month.}
