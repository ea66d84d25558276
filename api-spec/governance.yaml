openapi: 3.0.3
info: {title: Tarn, version: 0.1.0}

paths:
  /api/2.1/tag-policies:
    post:
      operationId: createTagPolicy
      tags: [Governed tags]
      summary: Create a governed tag
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TagPolicy'}}}
      responses:
        '200':
          description: The governed tag
          content: {application/json: {schema: {$ref: '#/components/schemas/TagPolicy'}}}
        default: {$ref: '#/components/responses/Error'}
    get:
      operationId: listTagPolicies
      tags: [Governed tags]
      summary: List the governed tags
      parameters:
        - {name: page_size, in: query, schema: {type: integer, minimum: 0}}
        - $ref: '#/components/parameters/PageToken'
      responses:
        '200':
          description: A page
          content: {application/json: {schema: {$ref: '#/components/schemas/TagPolicyPage'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/2.1/tag-policies/{tag_key}:
    parameters:
      - {name: tag_key, in: path, required: true, schema: {type: string}}
    get:
      operationId: getTagPolicy
      tags: [Governed tags]
      summary: Read a governed tag
      responses:
        '200':
          description: The governed tag
          content: {application/json: {schema: {$ref: '#/components/schemas/TagPolicy'}}}
        default: {$ref: '#/components/responses/Error'}
    patch:
      operationId: updateTagPolicy
      tags: [Governed tags]
      summary: Change its description, or replace its values
      parameters:
        - $ref: '#/components/parameters/UpdateMask'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TagPolicy'}}}
      responses:
        '200':
          description: The governed tag
          content: {application/json: {schema: {$ref: '#/components/schemas/TagPolicy'}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: deleteTagPolicy
      tags: [Governed tags]
      summary: Drop a governed tag, leaving its assignments ungoverned
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}
  /api/2.0/preview/accounts/access-control/rule-sets:
    get:
      operationId: getRuleSet
      tags: [Governed tags]
      summary: Read who may create, manage and assign governed tags
      parameters:
        - {name: name, in: query, required: true, schema: {$ref: '#/components/schemas/RuleSetName'}}
      responses:
        '200':
          description: The rule set
          content: {application/json: {schema: {$ref: '#/components/schemas/RuleSet'}}}
        default: {$ref: '#/components/responses/Error'}
    put:
      operationId: updateRuleSet
      tags: [Governed tags]
      summary: Replace a rule set
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/RuleSetUpdate'}}}
      responses:
        '200':
          description: The rule set
          content: {application/json: {schema: {$ref: '#/components/schemas/RuleSet'}}}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/entity-tag-assignments:
    post:
      operationId: createTagAssignment
      tags: [Tags]
      summary: Put a tag on
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TagAssignment'}}}
      responses:
        '200':
          description: The tag
          content: {application/json: {schema: {$ref: '#/components/schemas/TagAssignment'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/2.1/unity-catalog/entity-tag-assignments/{entity_type}/{entity_name}/tags:
    parameters:
      - {name: entity_type, in: path, required: true, schema: {$ref: '#/components/schemas/TagEntityType'}}
      - {name: entity_name, in: path, required: true, schema: {type: string}}
    get:
      operationId: listTagAssignments
      tags: [Tags]
      summary: List an object's tags
      parameters:
        - $ref: '#/components/parameters/IncludeInherited'
        - $ref: '#/components/parameters/MaxResults'
        - $ref: '#/components/parameters/PageToken'
      responses:
        '200':
          description: A page
          content: {application/json: {schema: {$ref: '#/components/schemas/TagAssignmentPage'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/2.1/unity-catalog/entity-tag-assignments/{entity_type}/{entity_name}/tags/{tag_key}:
    parameters:
      - {name: entity_type, in: path, required: true, schema: {$ref: '#/components/schemas/TagEntityType'}}
      - {name: entity_name, in: path, required: true, schema: {type: string}}
      - {name: tag_key, in: path, required: true, schema: {type: string}}
    get:
      operationId: getTagAssignment
      tags: [Tags]
      summary: Read a tag
      parameters:
        - $ref: '#/components/parameters/IncludeInherited'
      responses:
        '200':
          description: The tag
          content: {application/json: {schema: {$ref: '#/components/schemas/TagAssignment'}}}
        default: {$ref: '#/components/responses/Error'}
    patch:
      operationId: updateTagAssignment
      tags: [Tags]
      summary: Change a tag's value
      parameters:
        - $ref: '#/components/parameters/UpdateMask'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TagAssignment'}}}
      responses:
        '200':
          description: The tag
          content: {application/json: {schema: {$ref: '#/components/schemas/TagAssignment'}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: deleteTagAssignment
      tags: [Tags]
      summary: Take a tag off
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}

  /api/2.1/unity-catalog/policies:
    post:
      operationId: createPolicy
      tags: [Policies]
      summary: Create a policy
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Policy'}}}
      responses:
        '200':
          description: The policy
          content: {application/json: {schema: {$ref: '#/components/schemas/Policy'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/2.1/unity-catalog/policies/{on_securable_type}/{on_securable_fullname}:
    parameters:
      - {name: on_securable_type, in: path, required: true, schema: {$ref: '#/components/schemas/PolicyScopeType'}}
      - {name: on_securable_fullname, in: path, required: true, schema: {type: string}}
    get:
      operationId: listPolicies
      tags: [Policies]
      summary: List the policies on a catalog, schema or table
      parameters:
        - $ref: '#/components/parameters/IncludeInherited'
        - $ref: '#/components/parameters/MaxResults'
        - $ref: '#/components/parameters/PageToken'
      responses:
        '200':
          description: A page
          content: {application/json: {schema: {$ref: '#/components/schemas/PolicyPage'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/2.1/unity-catalog/policies/{on_securable_type}/{on_securable_fullname}/{name}:
    parameters:
      - {name: on_securable_type, in: path, required: true, schema: {$ref: '#/components/schemas/PolicyScopeType'}}
      - {name: on_securable_fullname, in: path, required: true, schema: {type: string}}
      - {name: name, in: path, required: true, schema: {type: string}}
    get:
      operationId: getPolicy
      tags: [Policies]
      summary: Read a policy
      responses:
        '200':
          description: The policy
          content: {application/json: {schema: {$ref: '#/components/schemas/Policy'}}}
        default: {$ref: '#/components/responses/Error'}
    patch:
      operationId: updatePolicy
      tags: [Policies]
      summary: Change a policy
      parameters:
        - $ref: '#/components/parameters/UpdateMask'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Policy'}}}
      responses:
        '200':
          description: The policy
          content: {application/json: {schema: {$ref: '#/components/schemas/Policy'}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: deletePolicy
      tags: [Policies]
      summary: Drop a policy
      responses:
        '200': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}

components:
  parameters:
    UpdateMask:
      name: update_mask
      in: query
      description: >
        The members to change, with commas between, or * for all. One that is named but absent from the body
        is cleared. Without a mask, the members in the body change.
      schema: {type: string}
    IncludeInherited:
      name: include_inherited
      in: query
      description: Whether to add what comes from the schema and the catalog.
      schema: {type: boolean, default: false}
  schemas:
    TagPolicy:
      type: object
      properties:
        tag_key: {type: string, maxLength: 256}
        id: {type: string, format: uuid, readOnly: true}
        description: {type: string}
        values:
          type: array
          maxItems: 500
          description: With none, the key is assigned without a value.
          items: {type: object, required: [name], properties: {name: {type: string, maxLength: 256}}}
        create_time: {type: string, format: date-time, readOnly: true}
        update_time: {type: string, format: date-time, readOnly: true}
    TagPolicyPage:
      type: object
      required: [tag_policies]
      properties:
        tag_policies: {type: array, items: {$ref: '#/components/schemas/TagPolicy'}}
        next_page_token: {type: string}
    RuleSetName:
      type: string
      description: >
        accounts/{account}/tagPolicies/{id}/ruleSets/default for one governed tag, or
        accounts/{account}/ruleSets/default for all. The account may be any text.
    RuleSet:
      type: object
      properties:
        name: {$ref: '#/components/schemas/RuleSetName'}
        etag: {type: string, description: An update with an outdated etag gets 409.}
        grant_rules:
          type: array
          items:
            type: object
            required: [role]
            properties:
              role:
                type: string
                description: A creator is for all tags only, and a manager for one.
                enum: [roles/tagPolicy.creator, roles/tagPolicy.manager, roles/tagPolicy.assigner]
              principals: {type: array, items: {type: string, example: groups/stewards}}
    RuleSetUpdate:
      type: object
      required: [name, rule_set]
      properties:
        name: {$ref: '#/components/schemas/RuleSetName'}
        rule_set: {$ref: '#/components/schemas/RuleSet'}
    TagEntityType: {type: string, enum: [catalogs, schemas, tables, columns, volumes]}
    TagAssignment:
      type: object
      properties:
        entity_type: {$ref: '#/components/schemas/TagEntityType'}
        entity_name: {type: string, example: main.hr.people.ssn}
        tag_key: {type: string, maxLength: 256}
        tag_value: {type: string, maxLength: 256, description: Empty for a key alone.}
        inherited: {type: boolean, readOnly: true}
    TagAssignmentPage:
      type: object
      required: [tag_assignments]
      properties:
        tag_assignments: {type: array, items: {$ref: '#/components/schemas/TagAssignment'}}
        next_page_token: {type: string}
    PolicyScopeType: {type: string, enum: [CATALOG, SCHEMA, TABLE]}
    Policy:
      type: object
      properties:
        id: {type: string, format: uuid, readOnly: true}
        name: {type: string}
        on_securable_type: {$ref: '#/components/schemas/PolicyScopeType'}
        on_securable_fullname: {type: string}
        comment: {type: string}
        policy_type:
          type: string
          enum:
            - POLICY_TYPE_ROW_FILTER
            - POLICY_TYPE_COLUMN_MASK
            - POLICY_TYPE_DELETE_ROWS
            - POLICY_TYPE_ARCHIVE_ROWS
            - POLICY_TYPE_RETAIN_ROWS
            - POLICY_TYPE_HOLD_ROWS
        for_securable_type: {type: string, enum: [TABLE]}
        to_principals: {type: array, items: {type: string}, description: For row filters and column masks only.}
        except_principals: {type: array, items: {type: string}}
        when_condition: {type: string, example: "has_tag_value('sensitivity', 'high')"}
        match_columns:
          type: array
          items:
            type: object
            required: [condition, alias]
            properties: {condition: {type: string}, alias: {type: string}}
        row_filter: {$ref: '#/components/schemas/PolicyFunction'}
        column_mask: {$ref: '#/components/schemas/PolicyFunction'}
        row_age:
          type: object
          description: For the policies that delete, archive or retain rows.
          required: [amount, unit, after_column]
          properties:
            amount: {type: integer, minimum: 0}
            unit: {type: string, enum: [DAYS, MONTHS, YEARS]}
            after_column: {type: string, description: An alias of match_columns.}
        created_at: {type: integer, format: int64, readOnly: true}
        created_by: {type: string, readOnly: true}
        updated_at: {type: integer, format: int64, readOnly: true}
        updated_by: {type: string, readOnly: true}
    PolicyFunction:
      type: object
      required: [function_name]
      properties:
        function_name: {type: string, example: main.hr.last_four}
        on_column: {type: string, description: The alias of the masked columns. Only a mask has it.}
        using:
          type: array
          items:
            type: object
            properties:
              alias: {type: string}
              constant: {type: string, description: A SQL literal. Any other text is taken as a string.}
    PolicyPage:
      type: object
      required: [policies]
      properties:
        policies: {type: array, items: {$ref: '#/components/schemas/Policy'}}
        next_page_token: {type: string}
