//! The chains that branch: an assumption is propagated in full, and its consequences are compared.

pub mod branch;
pub mod conclusions;
pub mod patterns;
pub mod propagation;
