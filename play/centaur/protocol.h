// What the client and the server both know of the farm service, beyond its blocks and answers.
#pragma once

#define SERVICE_REFUSAL "your solution is incorrect"
